"""The one way to change a game: lock it, save it, act on its ending, and tell its sockets.

Lock players first, then games, then anything else, or two transactions could deadlock. Pass
`robust=True` to every `on_commit`, so that one callback's failure does not stop the broadcast, and
never pass a `partial`: Django logs a failure by the callback's name, and raises if it has none.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.live import broadcast
from games.models import Game
from games.ops import metrics
from games.refusals import Refusal
from games.room import results, sql
from games.room.access import Caller, seat_held_by
from games.room.state import Room
from games.room.view import view_for
from games.room.view_types import View
from games.signals import game_changed, game_ended


@dataclass(frozen=True)
class Reply:
    """What a command returns: the room as it now stands, and the seat whose view answers it."""

    room: Room
    seat: int

    @property
    def view(self) -> View:
        return view_for(self.room, self.seat)


def make_move(caller: Caller, move: Callable[[Room], None]) -> Reply:
    """Deadlines are judged as of the command's arrival, so that a wait for the server is free."""
    with changing(caller.code, received_at=caller.received_at) as room:
        room.acting_seat = caller.seat
        move(room)
    if caller.seat is None:  # The move has just seated them.
        caller = replace(caller, seat=seat_held_by(room, caller.player_id))
    return Reply(room, caller.seat_in(room))


@contextmanager
def changing(
    code: str, *, wait: bool = True, received_at: datetime | None = None
) -> Iterator[Room]:
    """Lock a room for the block, then save what it changed and tell the sockets on commit.

    Work that is done for many games does not `wait`, and is refused one that is locked.
    """
    with broadcast.together(), transaction.atomic():
        if not sql.lock(code, wait=wait):
            raise Refusal("unavailable")
        yield (room := Room.load(code, received_at))
        if room.has_unsaved_changes:
            _save(room)


def lock_games_of(holders: QuerySet[Any]) -> None:
    """Lock the game of each seat or attempt, in id order so that two callers cannot deadlock."""
    games = Game.objects.select_for_update().filter(pk__in=holders.values("game"))
    list(games.order_by("pk").values_list("pk"))


def settle(room: Room, *, wait: bool = True) -> Room:
    """Store what time has done to a room, if a plain read found that it has done anything."""
    if not room.has_unsaved_changes:
        return room
    with changing(room.game.code, wait=wait) as settled:
        return settled


def _save(room: Room) -> None:
    before = room.stored
    room.save()
    if room.duel.ending and not before.ending:
        _finish(room)
    game_changed.send(Room, room=room, before=before)
    broadcast.announce(broadcast.room_topic(room.game.code))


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
