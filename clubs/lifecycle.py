"""This app's part in signing in, deletion, suspension, the data download and tidying up."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Case, Count, F, Max, Min, QuerySet, When
from django.utils import timezone

from accounts.models import Player
from chat.restrictions import is_suspended
from clubs import quizzes
from clubs.changes import lock_groups
from clubs.membership import depart
from clubs.models import QUIZZES_KEPT_FOR, Club, Entry, Member, Quiz, Race
from clubs.rounds import withdraw
from games.models import OPEN_STATUSES, Game
from games.rules import Status

RACES_KEPT_FOR = timedelta(days=30)
QUIZZES_DELETED_AT_ONCE = 1000
# Of two places in one group, the one that is kept. A tie goes to the account's.
_PRECEDENCE = [Member.State.ACTIVE, Member.State.REMOVED, Member.State.LEFT]


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    lock_groups_of(guest)
    # A round may have begun since the guest's other seats were moved.
    guest.seats.update(player=player)
    for own in player.memberships.filter(group__in=guest.memberships.values("group")):
        pair = [own, guest.memberships.get(group=own.group_id)]
        for member, other in (pair, pair[::-1]):
            if _got_round_a_removal(member, other):
                depart(member, Member.State.REMOVED)
        _combine(*sorted(pair, key=_precedence))
    guest.memberships.update(player=player)
    guest.clubs_named.update(named_by=player)
    if is_suspended(player.pk):
        stop_playing(player)


def lock_groups_of(player: Player, **kwargs: Any) -> None:
    lock_groups(player.memberships.values_list("group", flat=True))


def _precedence(member: Member) -> tuple[int, bool]:
    """A setter who tried their own quiz keeps the nickname under which they set it."""
    is_setter = member.leads and isinstance(member.group.specific, Quiz)
    return _PRECEDENCE.index(Member.State(member.state)), not is_setter


def _got_round_a_removal(member: Member, other: Member) -> bool:
    """If both were in at once, it was a duplicate that went. A leader could undo it anyway."""
    removed_at = other.left_at if other.state == Member.State.REMOVED else None
    has_joined_since = removed_at is not None and member.joined_at > removed_at
    return has_joined_since and member.is_active and not member.leads


def _combine(kept: Member, other: Member) -> None:
    other.watched.update(watcher=kept)
    other.lists_given.update(giver=kept)
    # In each round one board stands, and none does for whoever watched it.
    rounds = set(kept.watched.values_list("pk", flat=True))
    in_order = _earliest_first if isinstance(kept.group.specific, Quiz) else _best_first
    for entry in in_order(Entry.objects.filter(member__in=[kept, other])):
        if entry.round_id in rounds:
            spare = Entry.objects.filter(pk=entry.pk)
            spare.update(member=None)
            withdraw(spare)
        rounds.add(entry.round_id)
    other.entries.update(member=kept)
    other.stays.update(member=kept)
    # A final week that has both keeps both rows, and the spare one loses its name.
    other.standings.exclude(monday__in=kept.standings.values("monday")).update(member=kept)

    if other.is_active:
        kept.leads, kept.joined_at = kept.leads or other.leads, min(kept.joined_at, other.joined_at)
    other.delete()
    kept.save()


def _best_first(entries: QuerySet[Entry]) -> Iterable[Entry]:
    """The solved, then those still open, and of those the one that is further on."""
    return entries.annotate(
        score=Min("game__seats__score"), made=Count("game__seats__guesses")
    ).order_by(
        F("score").asc(nulls_last=True), F("game__ended_at").desc(nulls_first=True), "-made", "pk"
    )


def _earliest_first(entries: QuerySet[Entry]) -> Iterable[Entry]:
    """In a quiz the board that was finished first stands, since it gave the word away.

    Then comes the open one that is further on, if it is for the latest word: only one may be open.
    """
    latest = entries.aggregate(number=Max("round__number"))["number"]
    rank = Case(
        When(game__status=Status.FINISHED, then=0),
        When(game__status__in=OPEN_STATUSES, round__number=latest or 0, then=1),
        When(game__status__in=OPEN_STATUSES, then=3),
        default=2,  # It expired, or was called off.
    )
    counted = entries.annotate(made=Count("game__seats__guesses"))
    return counted.order_by(rank, "game__ended_at", "-made", "pk")


def leave_everything(player: Player, **kwargs: Any) -> None:
    lock_groups_of(player)
    # A round may have begun since the player's other games were deleted.
    Game.objects.filter(entry__member__player=player).delete()
    for member in player.memberships.active():
        depart(member, Member.State.LEFT)


def stop_playing(player: Player, **kwargs: Any) -> None:
    """On being suspended. Their races go on under someone else, and the quizzes they set close.

    They keep their place in other quizzes, and lose only the board that is open.
    """
    playing = player.memberships.active().filter(group__club=None)
    lock_groups(playing.values_list("group", flat=True))
    for member in playing.in_races():
        depart(member, Member.State.LEFT)
    withdraw(Entry.objects.filter(member__in=playing))
    for setter in playing.filter(leads=True, group__race__quiz__closes_at__gt=timezone.now()):
        quizzes.shut(setter.group.race.quiz)


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    exported: dict[str, list[dict[str, Any]]] = {"clubs": [], "races": [], "quizzes": []}
    theirs = player.memberships.select_related("group__club", "group__race__quiz")
    for member in theirs.order_by("pk"):
        group = member.group.specific
        # Someone who is out of a club does not learn its new link or name from here.
        row: dict[str, Any] = {
            "code": group.code if member.is_active else None,
            "nickname": member.nickname,
            "state": member.state,
            group.leader_title: member.leads,
            "joined_at": member.joined_at,
            "left_at": member.left_at,
        }
        if isinstance(group, Club):
            row["name"] = group.name if member.is_active else None
            row["language"] = group.language
            row["stays"] = list(member.stays.order_by("pk").values("first_day", "left_on"))
            weeks = member.standings.order_by("monday")
            row["weeks"] = list(weeks.values("monday", "place", "points", "days", "games"))
        elif isinstance(group, Quiz):
            row |= _exported_quiz(group, member)
        else:
            row["words_set"] = _words_set_by(member)
            row["language"], row["length"] = group.language, group.length
            fields = {"number": F("round__number"), "board": F("game__code")}
            row["rounds"] = list(member.entries.order_by("pk").values("place", "points", **fields))
            if given := member.lists_given.first():
                row["list"] = given.words
        exported[group.plural].append(row)
    return exported


def _exported_quiz(quiz: Quiz, member: Member) -> dict[str, Any]:
    """A player's has the hint of each word that they reached, and the word if they finished it."""
    entries = member.entries.select_related("game", "round__race").order_by("round__number")
    return {
        "title": quiz.title,
        "language": quiz.language,
        "rules": quiz.rules,
        "created_at": quiz.created_at,
        "closes_at": quiz.closes_at,
        "words_set": _words_set_by(member),
        "rounds": [
            {
                "number": entry.round.number,
                "board": entry.game.code,
                "hint": entry.round.hint,
                "word": entry.round.written if entry.game.status == Status.FINISHED else None,
            }
            for entry in entries
        ],
    }


def _words_set_by(member: Member) -> list[dict[str, Any]]:
    rounds = member.watched.filter(dealt=False).select_related("race").order_by("number")
    return [{"number": one.number, "word": one.written, "hint": one.hint} for one in rounds]


def delete_what_is_old(**kwargs: Any) -> dict[str, int]:
    """Races and quizzes. Their boards stay among each player's games."""
    now = timezone.now()
    _, races = Race.objects.live().filter(active_at__lt=now - RACES_KEPT_FOR).delete()
    old = Race.objects.filter(quiz__closes_at__lt=now - QUIZZES_KEPT_FOR)
    due = list(old.values_list("pk", flat=True)[:QUIZZES_DELETED_AT_ONCE])
    for pk in due:  # One at a time, since each may have thousands of boards.
        with transaction.atomic():
            for group in lock_groups([pk]):
                quizzes.discard(group.race)
    return {
        "races deleted": races.get(Race._meta.label, 0),
        "quizzes deleted": len(due),
        "quizzes left for next time": old.count(),
    }
