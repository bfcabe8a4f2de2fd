"""The channel layers. Each adds `send_from_thread`, which never waits for the event loop."""

import asyncio
import time
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis.connection import parse_url

from games.live.broadcast import Outbox
from games.ops.redis_pool import shared_client

_PUBLISH_MANY = "for n = 1, #ARGV, 2 do redis.call('PUBLISH', ARGV[n], ARGV[n + 1]) end"


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """A channel hears only its groups.

    The stock layer subscribes to each channel too, one at a time, so a crowd's handshakes time out.
    """

    def __init__(self, hosts: list[dict[str, Any]]) -> None:
        # Pub/sub ignores the database's number, which is all that keeps two sites apart.
        number = parse_url(hosts[0]["address"]).get("db", 0)  # type: ignore[no-untyped-call]
        self.prefix = f"wordgame{number}"
        super().__init__(hosts=hosts, prefix=self.prefix)

    async def new_channel(self, prefix: str = "specific.") -> str:
        """It lasts as long as the task that asks for it.

        The stock layer waits for `receive` to be cancelled, which Channels does not do if an event
        has come just as the consumer ends.
        """
        name, channels = f"{prefix}{uuid4().hex}", self._get_layer().channels
        channels[name] = asyncio.Queue()
        if consumer := asyncio.current_task():
            consumer.add_done_callback(lambda _: channels.pop(name))
        return name

    async def receive(self, channel: str) -> Any:
        return self.deserialize(await self._get_layer().channels[channel].get())

    def send_from_thread(self, events: Outbox) -> None:
        """In one round trip, under the names that the stock layer gives its groups."""
        pairs = (
            (f"{self.prefix}__group__{group}", self.serialize(event)) for group, event in events
        )
        shared_client().eval(_PUBLISH_MANY, 0, *(part for pair in pairs for part in pair))


class SweptInMemoryChannelLayer(InMemoryChannelLayer):
    """The stock layer scans every channel on each send and receive; once a second is enough."""

    _next_sweep = 0.0
    _listeners_loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._listeners_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    def send_from_thread(self, events: Outbox) -> None:
        if self._listeners_loop and self._listeners_loop.is_running():
            asyncio.run_coroutine_threadsafe(self._send_all(events), self._listeners_loop)
        elif self.groups:
            async_to_sync(self._send_all)(events)

    async def _send_all(self, events: Outbox) -> None:
        for group, event in events:
            await self.group_send(group, event)

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + 1
            super()._clean_expired()  # type: ignore[misc]
