"""A seated player's visit to a room, which shows that they are here and may start the clock."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from games.live import broadcast, downtime
from games.live.presence import Sighting
from games.models import Seat
from games.modes import TRAITS
from games.refusals import Refusal
from games.room import results, sql
from games.room.changes import changing, settle
from games.room.state import Room
from games.room.view import view_for
from games.room.view_types import View
from games.rules import Status


class Visit(NamedTuple):
    room: sql.Outline
    seat: int
    # The name of their socket, and whether its page is showing. A request has neither.
    socket: str | None = None
    looking: bool = False

    @property
    def is_unrecorded(self) -> bool:
        traits, attendance = TRAITS[self.room.mode], self.room.attendance
        is_watched = traits.remote or traits.raced
        last = attendance.seats[self.seat]
        return is_watched and last.is_outdated_by(self.socket, attendance.now, looking=self.looking)


def attend(visits: Iterable[Visit]) -> None:
    """Record that these players are here, and tell the rooms in which that is news."""
    server, rows, news = downtime.this_server(), {}, []
    for visit in filter(lambda one: one.is_unrecorded, visits):
        room, seat, attendance = visit.room, visit.seat, visit.room.attendance
        last = attendance.seats[seat]
        if server is None and visit.socket and visit.socket == last.socket:
            continue  # This server is stopping or has paused, so they are not back yet.
        beat = attendance.site if server else None  # As good as this server's own, for one view.
        seen = Sighting(attendance.now, visit.socket, visit.looking, beat)
        if room.is_timed and attendance.kept_out(seat):
            _give_time_back(room.code, seat, seen, server)
        else:
            rows[room.seat_ids[seat]] = seen
        # A socket that stops looking may have to give way to another tab's.
        if not attendance.is_present(seat) or last.looking > visit.looking:
            news.append(broadcast.room_topic(room.code))
        attendance.seats[seat] = seen
    if rows:
        sql.put_presence(rows, server)
    broadcast.announce(*news)


def _give_time_back(code: str, seat: int, seen: Sighting, server: int | None) -> None:
    """The sighting ends the hold, so what they are owed is stored with it, or neither is."""
    with suppress(Refusal), changing(code, wait=False) as room:
        sql.put_presence({room.seats[seat].pk: seen}, server)
        room.attendance.seats[seat] = seen
        room.mark_changed()


def note_arrival(room: Room, seat: int) -> bool:
    """Note that a player has seen the game begin, and say whether that is new."""
    row = room.seats[seat]
    if not room.traits.remote or row.arrived_at or room.duel.status is not Status.PLAYING:
        return False
    row.arrived_at = room.now
    Seat.objects.filter(pk=row.pk, arrived_at=None).update(arrived_at=room.now)
    broadcast.announce(broadcast.room_topic(room.game.code))
    return True


def arrive(room: Room, holder: int, *, wait: bool = True) -> Room:
    """The room once a player has seen it begin, if it has. That may start its clock."""
    if note_arrival(room, holder) and room.duel.time_control:
        # Read again, so that of two players who arrive together, one sees the other.
        room = Room.load(room.game.code)
    return settle(room, wait=wait)


def look_in(room: Room, holder: int, *, wait: bool = True) -> Room:
    """As `arrive`, for a player who would see its end too."""
    room = arrive(room, holder, wait=wait)
    results.mark_seen(room.seats[holder])
    return room


def look(room: Room, holder: int, *, hidden: bool = False) -> View:
    """The view for a seated player who has just asked for it."""
    attend([Visit(room.outline, holder)])
    room = settle(room) if hidden else look_in(room, holder)
    return view_for(room, room.seat_shown_to(holder))


def attend_outline(room: sql.Outline, holder: int) -> None:
    """As `look`, for the sender of a command. It seldom has to load the room."""
    attend([Visit(room, holder)])
    if TRAITS[room.mode].remote and room.is_playing and not room.arrived[holder]:
        arrive(Room.load(room.code), holder)
