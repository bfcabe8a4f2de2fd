"""New sockets are let in a few at a time, so that after a restart they do not hold up moves."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

AT_ONCE = 3
# Behind this many, a page is told that it will have to wait.
LONG_QUEUE = 25
# With a longer wait than this, players cannot be expected to see their games.
CROWDED_SECONDS = 1

_places = asyncio.Semaphore(AT_ONCE)
# Since when each has been waiting, in order of arrival.
_waiting: dict[object, float] = {}


@asynccontextmanager
async def turn() -> AsyncIterator[None]:
    _waiting[waiter := object()] = time.monotonic()
    try:
        await _places.acquire()
    finally:
        del _waiting[waiter]
    try:
        yield
    finally:
        _places.release()


def has_a_long_queue() -> bool:
    return len(_waiting) >= LONG_QUEUE


def is_crowded() -> bool:
    now = time.monotonic()
    return now - next(iter(_waiting.values()), now) > CROWDED_SECONDS
