"""Reporting a name, and taking one away: by a group's leader, or by a moderator."""

from collections.abc import Callable
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from accounts.writing import are_alike, key_of
from chat.models import Report
from chat.text import clean
from clubs.changing import acting, lock_groups
from clubs.groups.leaving import fellow_of
from clubs.groups.naming import is_taken
from clubs.models import Club, Member
from games.models import Seat
from games.ops import throttle
from games.refusals import Refusal
from games.room.challenging import hold_both
from games.room.state import FORMER_PLAYER

NEUTRAL_CLUB_NAME = "Our club"
NEUTRAL_OPPONENT = "Club member"


@transaction.atomic
def report(reporter: Member, name: str, chosen_by: Player | None, reason: str) -> None:
    if chosen_by == reporter.player:
        raise Refusal("bad_request", "You chose that name, so you cannot report it.")
    which = {"reporter": reporter.player, "reported": chosen_by, "name": name}
    reason = clean(reason, "reason") if reason.strip() else ""
    if chosen_by:
        hold_both(reporter.player, chosen_by)
    with acting(reporter):
        if Report.objects.filter(status=Report.Status.OPEN, **which).exists():
            return
        throttle.spend("reports", reporter.player_id)
        Report.objects.create(
            kind=Report.Kind.NAME,
            room_code=reporter.group.code,
            reporter_name=reporter.player.name,
            reported_name=chosen_by.name if chosen_by else FORMER_PLAYER,
            reason=reason,
            words={},
            **which,
        )


def clear_nickname(leader: Member, other_id: int) -> None:
    with acting(leader, as_leader=True):
        _give_neutral_nickname(fellow_of(leader, other_id))


def take_away(player: Player | None, name: str, code: str, **kwargs: Any) -> None:
    """Wherever the player has used it, and from the club in which it was reported."""
    was_there = Q(code=code) | Q(former_codes__code=code)
    suspects = Club.objects.filter(was_there | Q(named_by__in=[player]))
    clubs = [club for club in suspects if are_alike(club.name, name)]
    memberships = Member.objects.filter(player__in=[player])
    nicknamed = [member for member in memberships if are_alike(member.nickname, name)]
    lock_groups([*(club.pk for club in clubs), *(member.group_id for member in nicknamed)])

    for member in nicknamed:
        _give_neutral_nickname(member)
    for club in clubs:
        Club.objects.filter(pk=club.pk).update(name=NEUTRAL_CLUB_NAME, named_by=None)
        _clear_seats(Q(player__memberships__group=club.pk), str.endswith, f"({club.name})")
    _clear_seats(Q(player__in=[player]), str.startswith, f"{name} (")


def _give_neutral_nickname(member: Member) -> None:
    _clear_seats(Q(player=member.player_id), str.startswith, f"{member.nickname} (")
    neutral = (f"Player {number}" for number in count(1))
    member.nickname = next(free for free in neutral if not is_taken(member, free))
    member.key = key_of(member.nickname)
    member.save(update_fields=["nickname", "key"])


def _clear_seats(whose: Q, has: Callable[[str, str], bool], part: str) -> None:
    seats = Seat.objects.filter(whose).exclude(known_as="")
    labels = seats.values_list("known_as", flat=True).distinct()
    named = [label for label in labels if has(key_of(label), key_of(part))]
    seats.filter(known_as__in=named).update(known_as=NEUTRAL_OPPONENT)
