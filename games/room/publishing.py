"""Sending each seat of a room its own view."""

from games.live import broadcast, versions
from games.room.state import Room
from games.room.view import view_for
from games.room.view_types import View


def publish(room: Room) -> dict[int, View]:
    """Call after the commit. Returns the views that it sent, by seat."""
    game = room.game
    versions.remember(game.code, game.version)
    shown = {row.index: room.seat_shown_to(row.index) for row in room.seats if row.player_id}
    views = {seat: view_for(room, seat) for seat in shown.values()}
    broadcast.send(
        {
            broadcast.seat_group(game.code, holder): {
                "type": "room.state",
                "version": game.version,
                "playing": room.duel.turn is not None,
                "text": broadcast.encode({"type": "state", "view": views[seat]}),
            }
            for holder, seat in shown.items()
        }
    )
    return views


def catch_up(room: Room) -> None:
    """Make good a broadcast that was lost: a process died after its commit, or Redis was away."""
    cached = room.attendance.version
    if cached is None:
        versions.recall(room.game.code, room.game.version)
    elif cached < room.game.version:
        publish(room)
