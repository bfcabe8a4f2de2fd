"""A seated player's visit to a room, which shows that they are here and may start the clock."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.live import broadcast, downtime
from games.live.presence import Sighting
from games.models import Seat
from games.modes import TRAITS
from games.room import results, sql
from games.room.changes import settle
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
    # The socket has just opened or spoken.
    is_active: bool = False
    # For how long their clock has run while it waited for the move that started it.
    delay: timedelta = timedelta(0)

    @property
    def sighting(self) -> Sighting:
        """The site's beat stands in for this server's, until the row is read."""
        attendance = self.room.attendance
        lost = attendance.time_lost(self.seat) + self.delay
        return Sighting(attendance.now, self.socket, self.looking, attendance.site, lost)

    @property
    def is_unrecorded(self) -> bool:
        last, is_remote = self.room.attendance.seats[self.seat], TRAITS[self.room.mode].remote
        is_new = self.delay or last.is_outdated_by(self.sighting, is_active=self.is_active)
        return is_remote and bool(is_new)


def attend(visits: Iterable[Visit]) -> None:
    """Record that these players are here, and tell the rooms in which that is news."""
    server, now, rows, news = downtime.this_server(), timezone.now(), {}, []
    for visit in filter(lambda one: one.is_unrecorded, visits):
        room, seat, attendance = visit.room, visit.seat, visit.room.attendance
        last, seen = attendance.seats[seat], visit.sighting
        is_cut_off = server is None and visit.socket and last.socket
        if is_cut_off or now - attendance.now > downtime.LONGEST_PAUSE:
            continue  # This server is stopping or has paused, so what they are owed is not known.
        rows[room.seat_ids[seat]] = seen
        was_held = visit.delay or (room.is_timed and attendance.is_kept_out(seat))
        has_come = was_held or not attendance.is_present(seat)
        # A socket that stops looking may have to give way to another tab's.
        gives_way = server and last.is_connected(now) and last.looking and not seen.looking
        if gives_way or (has_come and attendance.seats[1 - seat].is_connected(now)):
            news.append(broadcast.room_topic(room.code))
        attendance.seats[seat] = seen
    if rows:
        sql.put_presence(rows, server)
    broadcast.announce(*news)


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
