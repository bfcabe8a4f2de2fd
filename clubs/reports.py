"""Reporting what someone wrote for a group, and taking a quiz's or a race's words away."""

from typing import Any

from accounts.models import Player
from chat.reports import report_name, report_words
from clubs import quizzes
from clubs.changes import lock_groups
from clubs.models import Club, Member, Quiz, Race
from games.refusals import Refusal

THANKS = "Thank you. The moderators will take a look."


def report_nickname(reporter: Member, other_id: int, reason: str) -> None:
    other = reporter.fellow(other_id)
    report_name(reporter.player, other.player, reporter.group.code, other.nickname, reason)


def report_group(reporter: Player, group: Club | Race, reason: str) -> None:
    """A club's name, or else the words. A race's may be several hosts', and the latest answers."""
    if isinstance(group, Club):
        report_name(reporter, group.named_by, group.code, group.name, reason)
        return
    rounds = list(group.rounds.filter(dealt=False).select_related("watcher").order_by("number"))
    if not rounds:
        raise Refusal("bad_request", "Nobody set this race's words. Say which `member` you mean.")
    setter = rounds[-1].watcher
    words = [(round_.written, round_.hint) for round_ in rounds if round_.watcher == setter]
    title = group.title if isinstance(group, Quiz) else ""
    report_words(reporter, setter.player if setter else None, group.code, title, words, reason)


def take_words_away(code: str, **kwargs: Any) -> None:
    for group in lock_groups(Race.objects.filter(code=code).values_list("pk", flat=True)):
        quizzes.discard(group.race)
