"""The one write path: changing a game under its lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.live import broadcast
from games.models import Game
from games.room.publishing import publish
from games.room.state import Room
from games.room.view_types import View


@contextmanager
def changing(
    code: str,
    *,
    received_at: datetime | None = None,
    on_published: Callable[[dict[int, View]], object] = lambda views: None,
) -> Iterator[Room]:
    """Lock a room for the block, then save what it changed and tell the sockets on commit.

    Deadlines are judged as of `received_at`, so that waiting for the server makes no command late.
    """
    with broadcast.together(), transaction.atomic():
        room = Room.load(code, lock=True, received_at=received_at)
        yield room
        if room.has_unsaved_changes:
            room.save()
            transaction.on_commit(lambda: on_published(publish(room)), robust=True)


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
