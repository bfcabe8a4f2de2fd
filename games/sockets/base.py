"""What every kind of socket does."""

from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from redis import RedisError

from accounts.players import player_for
from games.live.broadcast import encode
from games.ops import outage, throttle
from games.refusals import Refusal

CLOSE_CODE_COME_BACK = 4503


def admit_player(scope: Any, otherwise: str) -> int:
    """The id of a new socket's player. It blocks. `otherwise` is said to a visitor who has none."""
    player = player_for(scope["user"], scope["session"])
    if player is None:
        raise Refusal("forbidden", otherwise)
    throttle.spend("commands", player.pk)
    return player.pk


class GroupConsumer(AsyncWebsocketConsumer):
    """A socket that listens to one group, and always leaves it."""

    group = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Without Redis a new socket would hear nothing. Refused, its page polls instead.
        if not outage.redis_is_resting():
            with outage.tolerated():
                try:
                    await super().__call__(scope, receive, send)
                finally:  # Daphne cancels one that is slow to end, and it hears of no disconnect.
                    await self.leave()
                return
        await send({"type": "websocket.close"})

    async def dispatch(self, message: Any) -> None:
        # The base class visits the shared sync thread for every message, only to close database
        # connections, which `in_worker` already does.
        await getattr(self, get_handler_name(message))(message)

    async def join(self, group: str) -> None:
        self.group = group
        await self.channel_layer.group_add(group, self.channel_name)

    async def hang_up(self, refusal: Refusal) -> None:
        await self.send(encode({"type": "error", "error": refusal.as_json()}))
        await self.close(4000 + refusal.status)

    async def leave(self) -> None:
        if self.group:
            with suppress(RedisError):
                await self.channel_layer.group_discard(self.group, self.channel_name)
