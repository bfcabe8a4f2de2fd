"""Finding the sockets that have missed part of a feed.

A push is lost when Redis is away from either server, or the sender dies after its commit. The cache
would have lost the news too, so each process compares its sockets' cursors with the database.
"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta

from games.sockets.connection import Connection
from games.sockets.feeds import FEEDS
from games.sockets.workers import in_worker

LOOK_INTERVAL = timedelta(seconds=5)
# A push that is only on its way has this long to arrive.
GRACE_SECONDS = 1
SEATS_AT_ONCE = 250

# Sends a socket what it lacks of the feed with this name.
CatchUp = Callable[[str], Awaitable[None]]

_watched: dict[Connection, CatchUp] = {}


def watch(connection: Connection, catch_up: CatchUp) -> None:
    _watched[connection] = catch_up


def forget(connection: Connection) -> None:
    _watched.pop(connection, None)


async def look() -> None:
    for name in FEEDS:
        await _look_at(name)


async def _look_at(name: str) -> None:
    held = {c: c.cursors[name] for c in _watched if name in c.cursors}
    seats = list({connection.seat_id for connection in held})
    stored: dict[int, str] = {}
    for start in range(0, len(seats), SEATS_AT_ONCE):
        stored |= await in_worker(FEEDS[name].cursors, seats[start : start + SEATS_AT_ONCE])
    behind = [c for c, cursor in held.items() if stored.get(c.seat_id, cursor) != cursor]
    if behind:
        await asyncio.sleep(GRACE_SECONDS)
    # One at a time, so that the end of an outage does not take every worker from the games.
    for connection in behind:
        if connection in _watched and connection.cursors[name] == held[connection]:
            await _watched[connection](name)
