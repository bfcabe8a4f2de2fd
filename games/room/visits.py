"""A seated player's visit to a room, which shows that they are here and may start the clock."""

from datetime import datetime

from django.utils import timezone

from games.live import presence
from games.models import Seat
from games.modes import TRAITS
from games.room import results, sql
from games.room.changes import catch_up, publish, settle
from games.room.state import Room
from games.room.view import view_for
from games.room.view_types import View
from games.rules import Status


def attend(room: Room, seat: int, *, hidden: bool = False) -> bool:
    """Note that a player is here, and say whether that is news to an opponent who is.

    A tab in the background has not seen the game begin.
    """
    if not room.traits.remote:
        return False
    before, room.attendance = presence.note_presence(room.game.code, seat, room.now)
    row = room.seats[seat]
    is_arriving = row.arrived_at is None and room.duel.status is Status.PLAYING and not hidden
    if is_arriving:
        row.arrived_at = room.now
        _mark_arrived(row.pk, room.now)
    if not hidden:
        results.mark_seen(row)
    return before.is_present(1 - seat) and (is_arriving or not before.is_present(seat))


def attend_seat(held: sql.HeldSeat) -> None:
    """As `attend`, for a player whose room has not been loaded."""
    if TRAITS[held.mode].remote:
        presence.mark_seen(held.code, held.index, timezone.now())
        if held.is_arriving:
            arrive(held.code, held.id)


def arrive(code: str, seat_id: int) -> None:
    """Note that a player has seen the game begin, which may start its clock."""
    _mark_arrived(seat_id, timezone.now())
    publish(_reload(code))


def _mark_arrived(seat_id: int, now: datetime) -> None:
    Seat.objects.filter(pk=seat_id, arrived_at=None).update(arrived_at=now)


def _reload(code: str) -> Room:
    """Starts the clock if it is due. Of two players who arrive together, one sees the other."""
    return settle(Room.load(code))


def visit(room: Room, holder: int, *, hidden: bool = False) -> Room:
    """The room as it stands once a seated player has looked in."""
    room = settle(room)
    is_news = attend(room, holder, hidden=hidden)
    if room.duel.time_control and room.duel.clock is None and room.duel.turn is not None:
        room = _reload(room.game.code)
    if is_news:
        publish(room)
    elif room.traits.remote:
        catch_up(room)
    return room


def look(room: Room, holder: int, *, hidden: bool = False) -> View:
    """The view for a seated player who has just asked for it."""
    room = visit(room, holder, hidden=hidden)
    return view_for(room, room.seat_shown_to(holder))
