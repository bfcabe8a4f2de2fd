"""Whether a player is busy or free. This is the only rule for it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, cast

from django.db.models import Exists, OuterRef, Q

from clubs.models import Member, Race, Round
from games.live.presence import present_among
from games.models import OPEN_STATUSES, Seat
from games.rules import Status

# Nobody declares a race over, so it lets its players go once the next round is this long in coming.
WAIT_FOR_FIRST_ROUND = timedelta(minutes=10)
WAIT_FOR_NEXT_ROUND = timedelta(minutes=2)


@dataclass(frozen=True)
class Engagement:
    """Something with a clock, which a player could not leave for another game without a loss."""

    kind: Literal["game", "invite", "race"]
    url: str


def engagements_of(player_ids: Collection[int], now: datetime) -> dict[int, Engagement]:
    """What holds each of these players. Whoever is left out is free."""
    if not player_ids:
        return {}
    return _in_races(player_ids, now) | _in_timed_games(player_ids, now)


def _in_races(player_ids: Collection[int], now: datetime) -> dict[int, Engagement]:
    rounds = Round.objects.filter(race=OuterRef("group"))
    is_lively = Q(deadline_at__isnull=False, ended_at=None) | Q(
        ended_at__gt=now - WAIT_FOR_NEXT_ROUND
    )
    is_gathering = Exists(rounds.filter(deadline_at=None)) & Q(
        joined_at__gt=now - WAIT_FOR_FIRST_ROUND
    )
    members = Member.objects.active().filter(player__in=player_ids)
    held = members.filter(Exists(rounds.filter(is_lively)) | is_gathering)
    return {
        player_id: Engagement("race", Race(code=code).get_absolute_url())
        for player_id, code in held.values_list("player", "group__code")
    }


def _in_timed_games(player_ids: Collection[int], now: datetime) -> dict[int, Engagement]:
    """One that has yet to begin may wait all day, so it holds only a player who has it open."""
    timed = Seat.objects.select_related("game").filter(
        player__in=player_ids,
        game__status__in=OPEN_STATUSES,
        game__expires_at__gt=now,
        game__clock_seconds__isnull=False,
    )
    if not (seats := list(timed)):
        return {}
    present, _ = present_among([(seat.game.code, seat.index) for seat in seats], now)
    held: dict[int, Engagement] = {}
    for seat in seats:
        game, player_id = seat.game, cast(int, seat.player_id)
        if game.status == Status.PLAYING or game.deadline_at:
            held[player_id] = Engagement("game", game.get_absolute_url())
        elif (game.code, seat.index) in present:
            held.setdefault(player_id, Engagement("invite", game.get_absolute_url()))
    return held
