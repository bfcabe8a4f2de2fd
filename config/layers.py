"""The channel layers: Channels' own, each mended where it fails a crowd.

Both add `send_from_thread`, so that a move never waits for a busy event loop.
"""

import asyncio
import time
from typing import Any
from uuid import uuid4

import redis
from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings

from games.live.broadcast import Outbox


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """A channel hears only its groups."""

    def __init__(self, hosts: list[dict[str, Any]]) -> None:
        self.client = redis.Redis.from_url(hosts[0]["address"], **settings.REDIS_OPTIONS)
        # Pub/sub ignores the database's number, which is all that keeps two sites apart.
        self.prefix = f"wordgame{self.client.get_connection_kwargs().get('db', 0)}"
        super().__init__(hosts=hosts, prefix=self.prefix)

    async def new_channel(self, prefix: str = "specific.") -> str:
        """It lasts as long as the task that asks for it.

        The stock layer subscribes to each channel, one at a time, so a crowd's handshakes time out.
        And it leaks the channel if an event comes just as the consumer ends.
        """
        name, queues = f"{prefix}{uuid4().hex}", self.channels
        queues[name] = asyncio.Queue()
        if consumer := asyncio.current_task():
            consumer.add_done_callback(lambda _: queues.pop(name))
        return name

    async def receive(self, channel: str) -> Any:
        return self.deserialize(await self.channels[channel].get())

    async def group_add(self, group: str, channel: str) -> None:
        await self._change_subscription("group_add", group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await self._change_subscription("group_discard", group, channel)

    async def _change_subscription(self, method: str, group: str, channel: str) -> None:
        try:
            await super().__getattr__(method)(group, channel)  # The stock layer is a proxy.
        except RuntimeError as error:
            # As Redis comes back, the layer's listener may be reconnecting the same connection.
            # asyncio refuses the second of two readers.
            raise redis.ConnectionError("The channel layer is reconnecting.") from error

    def send_from_thread(self, events: Outbox) -> None:
        """In one round trip, under the names that the stock layer gives its groups.

        Through `async_to_sync`, `group_send` would connect to Redis anew for every move.
        """
        pipeline = self.client.pipeline(transaction=False)
        for group, event in events:
            pipeline.publish(f"{self.prefix}__group__{group}", self.serialize(event))
        pipeline.execute()


class SweptInMemoryChannelLayer(InMemoryChannelLayer):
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
        """The stock layer scans every channel on each send and receive; once a second is enough."""
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + 1
            super()._clean_expired()  # type: ignore[misc]
