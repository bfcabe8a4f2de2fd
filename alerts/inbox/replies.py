"""The inbox as JSON, for the route and the socket."""

from typing import Any

from games.room.view import timestamp
from games.stats.open_games import Activity


def as_json(activity: Activity) -> dict[str, Any]:
    games = [
        {
            "code": entry.game.code,
            "status": entry.status.value,
            "your_turn": entry.your_turn,
            "kind": entry.kind.value,
            "needs_you": entry.needs_you,
            "awaits_you": entry.awaits_you,
            "title": entry.title,
            "state": entry.state,
            "due_at": timestamp(entry.due_at),
        }
        for entry in activity.entries
    ]
    return {"games": games, "count": len(activity.awaiting)}
