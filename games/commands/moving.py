"""How a command changes a game, and gets the view that answers it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

from games.room.access import Caller, seat_held_by
from games.room.changing import changing
from games.room.state import Room
from games.room.view import view_for
from games.room.view_types import View

# What a command returns: the room as it now stands, and the seat whose view answers the caller.
Outcome = tuple[Room, int]


class Reply(tuple[Room, int]):
    """An outcome that brings its view along."""

    view: View

    @classmethod
    def of(cls, room: Room, seat: int, view: View) -> Self:
        reply = cls((room, seat))
        reply.view = view
        return reply


def make_move(caller: Caller, move: Callable[[Room], None]) -> Reply:
    """Apply `move` to the locked room. The mover gets the view that was built for their sockets."""
    published: dict[int, View] = {}
    with changing(
        caller.code, received_at=caller.received_at, on_published=published.update
    ) as room:
        room.acting_seat = caller.seat
        move(room)
    if caller.seat is None:  # The move has just seated them.
        caller = replace(caller, seat=seat_held_by(room, caller.player_id))
    seat = caller.seat_in(room)
    return Reply.of(room, seat, published.get(seat) or view_for(room, seat))


def view_of(outcome: Outcome) -> View:
    return outcome.view if isinstance(outcome, Reply) else view_for(*outcome)
