"""The websocket of a room."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl

from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone

from accounts.players import BROWSER_KEY
from games.live import backlog, looking
from games.live.broadcast import Event, encode, seat_group
from games.refusals import Refusal
from games.sockets import feeds, heartbeat, pings, stragglers
from games.sockets.base import CLOSE_CODE_COME_BACK, GroupConsumer
from games.sockets.connection import Connection, Frame, in_reply, refusal_for
from games.sockets.workers import in_worker


class RoomConsumer(GroupConsumer):
    connection: Connection | None = None

    def __init__(self) -> None:
        super().__init__()
        # Events come one at a time, but a catching up comes from another task.
        self.turn = asyncio.Lock()

    async def dispatch(self, message: Any) -> None:
        async with self.turn:
            await super().dispatch(message)

    async def connect(self) -> None:
        # Browsers hide why a handshake failed, so a refusal is sent over an accepted socket.
        await self.accept()
        try:
            connection = await in_worker(Connection.admit, self.scope)
            # Join before reading, so that no change can fall between the two.
            await self.join(seat_group(connection.caller.code, connection.seat))
            query = parse_qsl(self.scope["query_string"].decode("latin-1"), keep_blank_values=True)
            frames = await in_worker(connection.greet, dict(query))
        except Exception as error:
            await self.hang_up(refusal_for(error))
            return
        self.connection = connection
        heartbeat.open_sockets[self.channel_name] = (connection.caller.code, connection.seat)
        stragglers.watch(connection, lambda name: self.dispatch(feeds.change(name)))
        for frame in frames:
            await self._send_frame(frame)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (connection := self.connection):
            return
        raw = bytes_data or (text_data or "").encode()
        if ping := connection.routine_ping(raw):
            attendance = await pings.attendance(connection.caller.code)
            if connection.can_believe(attendance):
                await self._send_frame(in_reply(connection.pong(attendance), ping))
                return
        with backlog.handling(connection.caller.code):
            frame = await in_worker(connection.answer, raw, timezone.now())
        if frame:
            await self._send_frame(frame)
        await self._close_if_lapsed(connection)

    async def room_frame(self, event: Event) -> None:
        if self.connection:
            await self.send(event["text"])

    async def room_state(self, event: Event) -> None:
        # The mover was answered directly, and does not need the same version again.
        if self.connection and event["version"] > self.connection.version:
            self.connection.version, self.connection.playing = event["version"], event["playing"]
            await self.send(event["text"])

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
        try:
            frame = await in_worker(connection.read_feed, name)
        except Exception as error:
            refusal_for(error)  # That logs it. The socket stays behind, so it will be tried again.
            await self._close_if_lapsed(connection)
        else:
            await self._send_frame(frame)

    async def room_roll_call(self, event: Event) -> None:
        if self.connection and not self.connection.hidden:
            await looking.answer(event)

    async def room_dismiss(self, event: Event) -> None:
        browser = self.scope["session"].get(BROWSER_KEY)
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
            stragglers.forget(self.connection)
        self.connection = None
        if self.group:
            heartbeat.open_sockets.pop(self.channel_name, None)
        await super().leave()

    async def _send_frame(self, frame: Frame) -> None:
        if self.connection and (view := frame.get("view")):
            self.connection.version = max(self.connection.version, view["version"])
            self.connection.playing = view["status"] == "playing"
        await self.send(encode(frame))


class UnknownRoute(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
