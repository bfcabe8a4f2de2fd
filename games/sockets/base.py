"""What every kind of socket does."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie
from redis import RedisError

from accounts.players import player_in_session
from games.live.broadcast import encode
from games.ops import outage, throttle
from games.refusals import Refusal
from games.sockets import admission
from games.sockets.errors import refusal_for

CLOSE_CODE_COME_BACK = 4503
ALIVE = encode({"type": "alive"})


def admit_player(session_key: str | None, otherwise: str) -> int:
    """The id of a new socket's player. It blocks. `otherwise` is said to a visitor who has none."""
    player = player_in_session(session_key)
    if player is None:
        raise Refusal("forbidden", otherwise)
    throttle.spend("commands", player.pk)
    return player.pk


class GroupConsumer(AsyncWebsocketConsumer):
    """A socket that waits its turn to enter, listens to one group, and always leaves it."""

    group = ""
    entering: asyncio.Task[None] | None = None

    def __init__(self) -> None:
        super().__init__()
        # Events come one at a time, but entering and catching up are tasks of their own.
        self.turn = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Without Redis a new socket would hear nothing. Refused, its page polls instead.
        if not outage.redis_is_resting():
            with outage.tolerated():
                try:
                    await super().__call__(scope, receive, send)
                finally:  # Daphne cancels one that is slow to end, and it hears of no disconnect.
                    if self.entering:
                        self.entering.cancel()
                    await self.leave()
                return
        await send({"type": "websocket.close"})

    async def dispatch(self, message: Any) -> None:
        if self.entering and message["type"] == "websocket.receive":
            await self.entering
        # The base class visits the shared sync thread for every message, only to close database
        # connections, which `in_worker` already does.
        async with self.turn:
            await getattr(self, get_handler_name(message))(message)

    def header(self, name: bytes) -> str:
        value: bytes = dict(self.scope["headers"]).get(name, b"")
        return value.decode("latin-1")

    @property
    def session_key(self) -> str | None:
        return parse_cookie(self.header(b"cookie")).get(settings.SESSION_COOKIE_NAME)

    async def connect(self) -> None:
        # Browsers hide why a handshake failed, so a refusal is sent over an accepted socket.
        await self.accept()
        self.entering = asyncio.create_task(self._enter_in_turn())

    async def _enter_in_turn(self) -> None:
        if admission.has_a_long_queue():
            await self.say_queued()
        async with admission.turn(), self.turn:
            try:
                await self.enter()
            except Exception as error:
                await self.hang_up(refusal_for(error))
        self.entering = None

    async def enter(self) -> None:
        """Admit the client, join a group and send the first frames, or raise a `Refusal`."""
        raise NotImplementedError

    async def say_queued(self) -> None:
        """A page that heard nothing would hang up, and lose its place."""
        await self.send(encode({"type": "queued"}))

    async def join(self, group: str) -> None:
        self.group = group
        with outage.tolerated():
            await self.channel_layer.group_add(group, self.channel_name)
            return
        raise Refusal("unavailable")

    async def hang_up(self, refusal: Refusal) -> None:
        await self.send(encode({"type": "error", "error": refusal.as_json()}))
        await self.close(4000 + refusal.status)

    async def leave(self) -> None:
        if self.group:
            with suppress(RedisError):
                await self.channel_layer.group_discard(self.group, self.channel_name)
