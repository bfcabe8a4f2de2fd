"""Reporting what someone wrote for a group, and taking a quiz's or a race's words away."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from chat.reports import report_name, report_words
from clubs import quizzes
from clubs.changes import lock_groups
from clubs.models import Club, Member, Quiz, Race, Round
from games.refusals import Refusal


def report_nickname(reporter: Member, other_id: int, reason: str) -> None:
    other = reporter.fellow(other_id)
    report_name(reporter.player, other.player, reporter.group.code, other.nickname, reason)


def report_group(reporter: Player, group: Club | Race, reason: str) -> None:
    """A club's name, or else the words. A race's may be several hosts', and the latest answers."""
    if isinstance(group, Club):
        report_name(reporter, group.named_by, group.code, group.name, reason)
        return
    if (latest := _set_rounds(group).last()) is None:
        raise Refusal("bad_request", "Nobody set this race's words. Say which `member` you mean.")
    setter = latest.watcher
    words = [(one.written, one.hint) for one in _set_rounds(group).filter(watcher=setter)]
    title = group.title if isinstance(group, Quiz) else ""
    report_words(reporter, setter.player if setter else None, group.code, title, words, reason)


def may_report_words(member: Member, race: Race) -> bool:
    latest = _set_rounds(race).last()
    return latest is not None and latest.watcher_id != member.pk


def _set_rounds(race: Race) -> QuerySet[Round]:
    return race.rounds.filter(dealt=False).order_by("number")


def take_words_away(code: str, **kwargs: Any) -> None:
    for group in lock_groups(Race.objects.filter(code=code).values_list("pk", flat=True)):
        quizzes.discard(group.race)
