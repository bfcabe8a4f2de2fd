"""The one way to change a game: lock it, save it, act on its ending, and tell its sockets.

Lock players first, then games, then anything else, or two transactions could deadlock. Pass
`robust=True` to every `on_commit`, so that one callback's failure does not stop the broadcast.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.live import broadcast, presence
from games.models import Game
from games.ops import metrics
from games.refusals import Refusal
from games.room import results
from games.room.access import Caller, seat_held_by
from games.room.state import Room
from games.room.view import view_for
from games.room.view_types import View
from games.signals import game_changed, game_ended

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reply:
    """What a command returns: the room as it now stands, and the seat whose view answers it."""

    room: Room
    seat: int
    # The view that the seat's sockets were sent, if the command changed the game.
    published: View | None = None

    @property
    def view(self) -> View:
        return self.published or view_for(self.room, self.seat)


def make_move(caller: Caller, move: Callable[[Room], None]) -> Reply:
    """As `changing`, for a player's command. It commits, so it must not be inside a transaction.

    Deadlines are judged as of the command's arrival, so that a wait for the server costs nothing.
    """
    with broadcast.together():
        with transaction.atomic():
            room = Room.load(caller.code, lock=True, received_at=caller.received_at)
            room.acting_seat = caller.seat
            move(room)
            is_changed = _save(room)
        try:
            views = publish(room) if is_changed else {}
        except Exception:  # The move is stored, so its player is answered. Sockets catch up.
            logger.exception("A move could not be announced")
            views = {}
    if caller.seat is None:  # The move has just seated them.
        caller = replace(caller, seat=seat_held_by(room, caller.player_id))
    seat = caller.seat_in(room)
    return Reply(room, seat, views.get(seat))


@contextmanager
def changing(code: str) -> Iterator[Room]:
    """Lock a room for the block, then save what it changed and tell the sockets on commit."""
    with broadcast.together(), transaction.atomic():
        room = Room.load(code, lock=True)
        yield room
        if _save(room):
            transaction.on_commit(lambda: publish(room), robust=True)


def lock_games_of(holders: QuerySet[Any]) -> None:
    """Lock the game of each seat or attempt, in id order so that two callers cannot deadlock."""
    games = Game.objects.select_for_update().filter(pk__in=holders.values("game"))
    list(games.order_by("pk").values_list("pk"))


def settle(room: Room) -> Room:
    """Store what time has done to a room, if a plain read found that it has done anything."""
    if not room.has_unsaved_changes:
        return room
    with changing(room.game.code) as settled:
        return settled


def _save(room: Room) -> bool:
    """Whether there was anything to save."""
    if not room.has_unsaved_changes:
        return False
    before = room.stored
    room.save()
    if room.duel.ending and not before.ending:
        _finish(room)
    game_changed.send(Room, room=room, before=before)
    return True


def _finish(room: Room) -> None:
    """Runs once for each game, under its lock, in the transaction that stores its ending."""
    results.pay_for_finishing(room)
    results.mark_unseen(room)
    _reopen_the_offer(room)
    counter = metrics.games_ended.labels(room.game.mode, room.game.end_reason)
    transaction.on_commit(counter.inc, robust=True)
    # Last, so that the apps above find everything else done.
    game_ended.send(Room, room=room)


def _reopen_the_offer(room: Room) -> None:
    """If this was a rematch and is spent, the earlier game can offer another."""
    if room.game.rematch_of and room.is_spent_as_a_rematch:
        # After the commit, so that two games are never locked in the wrong order.
        transaction.on_commit(lambda: _withdraw(room.game), robust=True)


def _withdraw(spent: Game) -> None:
    """Tells the earlier game's pages. If this fails, `load_rematch` still passes over the offer."""
    with suppress(Refusal), changing(spent.rematch_of) as earlier:
        if earlier.game.rematch_code == spent.code:
            earlier.mark_changed(rematch_code="", rematch_asked_by=None)


def publish(room: Room) -> dict[int, View]:
    """Call after the commit. Returns the views that it sent, by seat."""
    game = room.game
    presence.note_version(game.code, game.version)
    if room.traits.remote:
        room.attendance = presence.attendance_in(game.code, room.now)
    shown = {row.index: room.seat_shown_to(row.index) for row in room.seats if row.player_id}
    views = {seat: view_for(room, seat) for seat in shown.values()}
    broadcast.send(
        {
            broadcast.seat_group(game.code, holder): {
                "type": "room.state",
                "version": game.version,
                "marks": marks_of(room, holder),
                "playing": room.duel.turn is not None,
                "text": broadcast.encode({"type": "state", "view": views[seat]}),
            }
            for holder, seat in shown.items()
        }
    )
    return views


def marks_of(room: Room, seat: int) -> str:
    if not room.traits.remote:
        return ""
    arrivals = sum(row.arrived_at is not None for row in room.seats)
    seen = room.attendance
    return marks(seen.is_present(1 - seat), room.game.status, arrivals, seen.up_since)


def marks(opponent_is_here: bool, status: str, arrivals: int, up_since: datetime | None) -> str:
    """Stands for all that can change an online game's view without raising its version.

    In play, the times to claim or cancel follow from these.
    """
    timers = f" {arrivals} {up_since.timestamp()}" if up_since and status == "playing" else ""
    return f"{opponent_is_here}{timers}"


def catch_up(room: Room) -> None:
    """Make good a broadcast that was lost: a process died after its commit, or Redis was away."""
    cached = room.attendance.version
    if cached is None:
        presence.recall_version(room.game.code, room.game.version)
    elif cached < room.game.version:
        publish(room)
