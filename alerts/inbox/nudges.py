"""Telling a player's inbox sockets to read again. A nudge says nothing of what changed."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from games.live import broadcast
from games.models import Game, Seat
from games.room.state import Room


def group_of(player_id: int) -> str:
    return f"inbox.{player_id}"


def nudge(player_ids: Iterable[int | None]) -> None:
    events = {group_of(player): {"type": "inbox.nudge"} for player in player_ids if player}
    transaction.on_commit(lambda: broadcast.send(events), robust=True)


def on_created(game: Game, seats: Sequence[Seat], **kwargs: Any) -> None:
    if game.traits.remote:
        nudge(seat.player_id for seat in seats)


def on_changed(room: Room, **kwargs: Any) -> None:
    on_created(room.game, room.seats)


def on_result_seen(player_id: int, **kwargs: Any) -> None:
    nudge([player_id])
