"""Telling every server's sockets that a topic has changed. They read the change for themselves.

So no event holds a secret, and any may be lost, as when Redis is away or a server dies just after
its commit: sockets also compare versions with the database.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from games.live.batch_queue import BatchQueue
from games.ops import outage

Event = dict[str, Any]

GROUP = "servers"
PING_INTERVAL = timedelta(seconds=1)
SILENCE_SECONDS = 3
_THIS_PROCESS = secrets.token_hex(8)

# A server's event loop, and what it does with an event. Other processes have no sockets.
_listener: tuple[asyncio.AbstractEventLoop, Callable[[Event], None]] | None = None
_held: ContextVar[set[str] | None] = ContextVar("held", default=None)


def room_topic(code: str) -> str:
    return f"room.{code}"


def encode(frame: Mapping[str, object]) -> str:
    return msgspec.json.encode(frame).decode()


def announce(*topics: str) -> None:
    """Once the transaction, if there is one, has committed."""

    def send() -> None:
        if (held := _held.get()) is not None:
            held.update(topics)
        else:
            _send({"changed": topics})

    if topics:  # `on_commit` takes a connection, and waits for it if the database is away.
        transaction.on_commit(send, robust=True)


@contextmanager
def together() -> Iterator[None]:
    """What the block announces goes as one event, when it ends."""
    held: set[str] = set()
    token = _held.set(held)
    try:
        yield
    finally:
        _held.reset(token)
        announce(*held)


def dismiss(roles: Iterable[str], only: str | None = None, keep: str | None = None) -> None:
    """On commit, close the sockets that have one of these roles. `only` and `keep` are browsers."""
    event = {"dismissed": list(roles), "only": only, "keep": keep}
    transaction.on_commit(lambda: _send(event), robust=True)


def _send(event: Event) -> None:
    """A server hears its own events directly, and a move never waits for Redis."""
    if _listener:
        _listener[0].call_soon_threadsafe(_spread, event)
    elif settings.REDIS_URL:
        async_to_sync(publish)([encode(event)])


def _spread(event: Event) -> None:
    assert _listener
    _listener[1](event)
    if settings.REDIS_URL:
        _outgoing.add(encode(event))


def listen(hear: Callable[[Event], None]) -> None:
    global _listener
    _listener = (asyncio.get_running_loop(), hear)


async def publish(events: Sequence[str] = ()) -> None:
    """With no events it is a ping, by which `relay` tells a broken line from a quiet one."""
    layer: Any = get_channel_layer()
    if not outage.redis_is_resting():
        with outage.tolerated():
            async with asyncio.timeout(SILENCE_SECONDS):
                await layer.group_send(GROUP, {"from": _THIS_PROCESS, "events": events})


_outgoing: BatchQueue[str] = BatchQueue(publish, 500)


async def relay() -> None:
    """Pass on other processes' events, over one subscription, until Redis fails or falls silent."""
    layer: Any = get_channel_layer()
    receiving = None
    with outage.tolerated():
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await layer.group_add(GROUP, channel := await layer.new_channel())
            while _listener:
                receiving = asyncio.ensure_future(layer.receive(channel))
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await asyncio.shield(receiving)
                for event in message["events"] if message["from"] != _THIS_PROCESS else ():
                    _listener[1](msgspec.json.decode(event))
        finally:
            await layer.flush()  # That only closes this process's connections.
            if receiving:
                receiving.cancel()  # Any sooner, it would go back to Redis to unsubscribe.
