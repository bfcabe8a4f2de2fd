"""Sending each seat of a room its own view."""

from datetime import datetime

from games.live import broadcast, presence
from games.room.state import Room
from games.room.view import view_for
from games.room.view_types import View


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
