"""The websocket of a room."""

from collections.abc import Callable
from urllib.parse import parse_qsl

from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone

from games.live import backlog, presence
from games.live.broadcast import Event, encode, seat_group
from games.ops import throttle
from games.refusals import Refusal
from games.sockets import feeds, heartbeat, pings, resync
from games.sockets.base import CLOSE_CODE_COME_BACK, GroupConsumer
from games.sockets.connection import Connection, Frame, in_reply
from games.sockets.errors import refusal_for
from games.sockets.workers import in_worker


class RoomConsumer(GroupConsumer):
    connection: Connection | None = None

    @property
    def options(self) -> dict[str, str]:
        return dict(parse_qsl(self.scope["query_string"].decode("latin-1"), keep_blank_values=True))

    async def enter(self) -> None:
        code, peer = self.scope["url_route"]["kwargs"]["code"], self.scope.get("client") or [""]
        address = throttle.client_address(peer[0], self.header(b"x-forwarded-for"))
        connection = await in_worker(Connection.admit, code, self.session_key, address)
        # Join before reading, so that no change can fall between the two.
        await self.join(seat_group(connection.caller.code, connection.seat))
        frames = await in_worker(connection.greet, self.options)
        self.connection = connection
        heartbeat.open_sockets[self.channel_name] = (connection.caller.code, connection.seat)
        resync.watch(connection, self)
        for frame in frames:
            await self.send(encode(frame))

    async def say_queued(self) -> None:
        if "watch" in self.options:
            await super().say_queued()

    async def catch_up(self, name: str) -> None:
        await self.dispatch({"type": "room.reread"} if name == resync.STATE else feeds.change(name))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (connection := self.connection):
            return
        raw = bytes_data or (text_data or "").encode()
        if ping := connection.routine_ping(raw):
            attendance = await pings.attendance(connection.caller.code)
            if connection.can_believe(attendance):
                await self.send(encode(in_reply(connection.pong(attendance), ping)))
                return
        with backlog.handling(connection.caller.code):
            frame = await in_worker(connection.answer, raw, timezone.now())
        if frame:
            await self.send(encode(frame))
        await self._close_if_lapsed(connection)

    async def room_state(self, event: Event) -> None:
        marks = event["marks"]
        # The mover was answered directly, and does not need the same version again.
        if self.connection and self.connection.needs(event["version"], marks):
            self.connection.has_been_sent(event["version"], marks, playing=event["playing"])
            await self.send(event["text"])

    async def room_reread(self, event: Event) -> None:
        if self.connection:
            await self._send_reading(self.connection, self.connection.read_state)

    async def room_feed(self, event: Event) -> None:
        connection, name = self.connection, event["feed"]
        if connection is None or name not in connection.cursors:
            return
        is_next = event["since"] == connection.cursors[name]
        if is_next and (name in connection.followed or not event["text"]):
            connection.cursors[name] = event["cursor"]
            if event["text"]:
                await self.send(event["text"])
            return
        await self._send_reading(connection, lambda: connection.read_feed(name))

    async def _send_reading(self, connection: Connection, read: Callable[[], Frame | None]) -> None:
        try:
            frame = await in_worker(read)
        except Exception as error:
            # After an outage it is still behind, and so is tried again. A deleted room is not.
            connection.lapsed |= refusal_for(error).code in {"not_found", "not_seated"}
            await self._close_if_lapsed(connection)
        else:
            if frame:
                await self.send(encode(frame))

    async def room_roll_call(self, event: Event) -> None:
        if self.connection and not self.connection.hidden:
            await presence.answer_roll_call(event)

    async def room_dismiss(self, event: Event) -> None:
        browser = self.connection and self.connection.browser
        spared = event["only"] not in {None, browser} or (browser and event["keep"] == browser)
        if self.connection and not spared:
            await self.leave()
            await self.hang_up(Refusal("not_seated", "This browser no longer holds the seat."))

    async def _close_if_lapsed(self, connection: Connection) -> None:
        if connection.lapsed:
            await self.leave()
            await self.close(CLOSE_CODE_COME_BACK)

    async def leave(self) -> None:
        if self.connection:
            resync.forget(self.connection)
        self.connection = None
        if self.group:
            heartbeat.open_sockets.pop(self.channel_name, None)
        await super().leave()


class UnknownRoute(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
