"""Sending to the sockets of a room. Each seat has a group of its own."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import msgspec
from channels.layers import get_channel_layer

from games.ops import outage

Event = dict[str, Any]
Outbox = list[tuple[str, Event]]
SEND_TIMEOUT_SECONDS = 10

# Where events wait that are to be sent together.
outbox: ContextVar[Outbox | None] = ContextVar("outbox", default=None)


def seat_group(code: str, seat: int) -> str:
    return f"seat.{code}.{seat}"


def encode(frame: Mapping[str, object]) -> str:
    return msgspec.json.encode(frame).decode()


def send(events: Mapping[str, Event]) -> None:
    """Send each event to its group. One may be lost: clients resync by version."""
    with together() as pending:
        pending.extend(events.items())


@contextmanager
def together() -> Iterator[Outbox]:
    """What the block sends goes in one round trip, when the outermost such block ends."""
    if (pending := outbox.get()) is not None:
        yield pending
        return
    token = outbox.set(pending := [])
    try:
        yield pending
    finally:
        outbox.reset(token)
        if pending:
            outage.try_redis(_layer().send_from_thread, pending)


async def deliver(events: Outbox) -> None:
    """As `send`, from the event loop."""
    if not events or outage.redis_is_resting():
        return
    with outage.tolerated():
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            for group, event in events:
                await _layer().group_send(group, event)


def _layer() -> Any:
    """One of those in `config/layers.py`."""
    return get_channel_layer()
