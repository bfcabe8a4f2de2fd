"""Not turning up for a quick match, or not staying in it, earns a growing wait.

Walk-outs belong to a player, so someone who starts again as a new guest has none.
"""

import math
from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.wording import SECOND, wait_in_words
from games.live.presence import GONE_AFTER
from games.refusals import Refusal
from games.room.state import Room
from games.rules import CalledOff, Duel, Reason, Status
from ladder.models import WalkOut

# The wait after a player's first walk-out, their second, and so on.
WAITS = [timedelta(minutes=minutes) for minutes in (0, 1, 5, 15, 30, 60)]
REMEMBERED = timedelta(hours=24)
# So many quick matches, played to the end, wipe out one walk-out.
GAMES_TO_MAKE_UP = 2

_CALLED_OFF = {CalledOff.ABSENT: WalkOut.Kind.ABSENT, CalledOff.LEFT: WalkOut.Kind.CANCELLED}


class Wait(NamedTuple):
    walk_outs: int
    seconds: int


def waits_of(player_ids: Collection[int]) -> dict[int, Wait]:
    """Whoever is left out has none."""
    now, waits = timezone.now(), {}
    recent = WalkOut.objects.filter(player__in=player_ids, at__gt=now - REMEMBERED)
    for player_id, count, last in recent.values_list("player").annotate(Count("pk"), Max("at")):
        wait = WAITS[min(count, len(WAITS)) - 1]
        # Another server's clock may be a little ahead of this one's.
        if (seconds := math.ceil(min(wait, last + wait - now).total_seconds())) > 0:
            waits[player_id] = Wait(count, seconds)
    return waits


def require_no_wait(player_id: int) -> None:
    if wait := waits_of([player_id]).get(player_id):
        why = ngettext(
            "You missed or left %(count)s recent quick match, which kept others waiting.",
            "You missed or left %(count)s recent quick matches, which kept others waiting.",
            wait.walk_outs,
        ) % {"count": wait.walk_outs}
        when = _(
            "You can look for another in %(wait)s. "
            "Playing games to the end makes these waits shorter."
        ) % {"wait": wait_in_words(wait.seconds * SECOND)}
        raise Refusal("must_wait", f"{why} {when}", retry_after=wait.seconds)


def record(room: Room, **kwargs: Any) -> None:
    """Runs once for each game, in the transaction that ends it."""
    if not room.game.is_quick_match or room.game.days:  # Nobody sits waiting in a slow game.
        return
    for seat in room.seats:
        if seat.player_id is None:
            continue
        if kind := _walk_out_from(room, seat.index):
            WalkOut.objects.create(player_id=seat.player_id, kind=kind, at=room.now)
        elif _played_it_out(room, seat.index):
            _make_up(seat.player_id, room)


def _walk_out_from(room: Room, seat: int) -> WalkOut.Kind | None:
    if called_off := room.duel.sides[seat].called_off:
        return _CALLED_OFF[called_off]
    if not room.duel.forfeited(seat):
        return None
    if room.game.end_reason == Reason.LEFT:
        return WalkOut.Kind.LEFT
    if room.game.end_reason != Reason.TIME:
        return None
    if _was_away(room, seat):
        return WalkOut.Kind.AWAY
    return WalkOut.Kind.STALLED if _sat_on_the_clock(room.duel) else None


def _played_it_out(room: Room, seat: int) -> bool:
    duel = room.duel
    has_guessed = bool(duel.sides[seat].moves)
    return duel.status is Status.FINISHED and has_guessed and not duel.forfeited(seat)


def _sat_on_the_clock(duel: Duel) -> bool:
    """Whether the turn that ran out had lasted for more than half of the starting time."""
    ending, began, control = duel.ending, duel.turn_started_at, duel.time_control
    if not (ending and began and control):
        return False
    return (ending.at - began).total_seconds() > control.seconds / 2


def _was_away(room: Room, seat: int) -> bool:
    """While the site is down, or has only just come back, nobody is present."""
    up_since = room.attendance.up_since
    is_known = up_since is not None and room.now - up_since >= GONE_AFTER
    return is_known and not room.attendance.is_present(seat)


def _make_up(player_id: int, room: Room) -> None:
    recent = WalkOut.objects.filter(player=player_id, at__gt=room.now - REMEMBERED)
    if oldest := recent.order_by("at").first():
        row = WalkOut.objects.filter(pk=oldest.pk)
        if oldest.games_since + 1 < GAMES_TO_MAKE_UP:
            row.update(games_since=oldest.games_since + 1)
        else:
            row.delete()
