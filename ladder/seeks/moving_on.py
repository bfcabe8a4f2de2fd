"""A player who looks for a new opponent has no more use for a rematch with the last stranger."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.ordering import latest_first
from games import rules
from games.models import Seat
from games.refusals import Refusal
from games.room.access import seat_held_by
from games.room.changing import changing, lock_games_of
from games.room.state import Room
from games.rules import Status
from ladder.models.seeks import Seek


def call_off_rematches(player_id: int) -> None:
    """Call it once the player's seek is committed, so that no offer can fall between the two."""
    with transaction.atomic():  # Waits for an offer that is being made.
        latest = _among_strangers(player_id, Status.FINISHED).order_by(latest_first())[:1]
        lock_games_of(latest)
    offers = _among_strangers(player_id, Status.CHOOSING).exclude(game__rematch_of="")
    for code, seat in offers.values_list("game__code", "index"):
        with suppress(Refusal), changing(code) as room:  # It may just have begun, or ended.
            room.duel = rules.cancel(room.duel, room.now, by=seat)


def _among_strangers(player_id: int, status: Status) -> QuerySet[Seat]:
    return Seat.objects.filter(
        player=player_id,
        game__strangers=True,
        game__status=status.value,
        game__expires_at__gt=timezone.now(),
    )


def require_still_there(other_id: int, rematch_of: Room | None, **kwargs: Any) -> None:
    if rematch_of is None or not rematch_of.game.strangers:
        return
    seat = seat_held_by(rematch_of, other_id)
    if seat is not None and _has_moved_on(rematch_of, seat):
        name = rematch_of.name_of(seat)
        raise Refusal("not_available", f"{name} has gone to find a new opponent.")


def describe(room: Room, seat: int, **kwargs: Any) -> dict[str, bool]:
    is_their_doing = room.duel.sides[1 - seat].called_off
    if room.game.strangers and room.game.rematch_of and is_their_doing:
        return {"moved_on": _has_moved_on(room, 1 - seat)}
    return {}


def _has_moved_on(room: Room, seat: int) -> bool:
    seek = Seek.objects.filter(player__in=[room.seats[seat].player_id]).first()
    return seek is not None and (seek.is_live(room.now) or seek.open_game is not None)
