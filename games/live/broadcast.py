"""Sending to the sockets of a room. Each seat has a group of its own."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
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


def frame_event(frame: Mapping[str, object]) -> Event:
    """An event that sockets pass on as it is."""
    return {"type": "room.frame", "text": encode(frame)}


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
            _send_now(pending)


def _send_now(events: Outbox) -> None:
    if from_thread := getattr(get_channel_layer(), "send_from_thread", None):
        outage.try_redis(from_thread, events)
    else:  # A stock layer, in someone's own settings.
        async_to_sync(deliver)(events)


async def deliver(events: Outbox) -> None:
    """As `send`, from the event loop."""
    if not events or outage.redis_is_resting():
        return
    layer = get_channel_layer()
    assert layer is not None
    with outage.tolerated():
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            for group, event in events:
                await layer.group_send(group, event)
