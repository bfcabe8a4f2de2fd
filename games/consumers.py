"""The websocket of a room."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone
from redis import RedisError

from accounts.players import BROWSER_KEY, player_for
from accounts.signals import gather
from games import presence, pulse, services, throttle
from games.access import Caller, admit
from games.broadcast import Event, answer_for, encode, greeting, seat_group
from games.commands import Envelope, decode, dispatch, is_answered_by_push
from games.models import Mode
from games.refusals import Refusal
from games.responses import DATABASE_IS_DOWN
from games.room import Room
from games.view import timestamp
from games.workers import in_worker

logger = logging.getLogger(__name__)

Frame = dict[str, Any]


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, (*DATABASE_IS_DOWN, RedisError)):
        return Refusal("unavailable")
    logger.error("A socket's request failed", exc_info=error)
    return Refusal("server_error")


@dataclass
class Connection:
    """The blocking half of a socket. Its methods run on a worker thread, one at a time."""

    caller: Caller
    seat: int
    # The newest version that this client was sent.
    version: int = 0
    playing: bool = False
    # Whether the client has spoken since guessing began. A silent one may be a phone asleep.
    arrived: bool = False

    @classmethod
    def admit(cls, scope: Any) -> "Connection":
        forwarded_for = dict(scope["headers"]).get(b"x-forwarded-for", b"").decode("latin-1")
        address = throttle.client_address((scope.get("client") or [""])[0], forwarded_for)
        player = player_for(scope["user"], scope["session"])
        room, seat = admit(scope["url_route"]["kwargs"]["code"], player, address)
        if player is None or seat is None:
            raise Refusal("not_seated")
        throttle.spend("commands", player.pk)
        return cls(Caller(room.game.code, room.game.mode, player.pk, address, seat), seat)

    def greet(self, hidden: bool) -> list[Frame]:
        room = Room.load(self.caller.code)
        view = services.look(room, self.seat, hidden=hidden)
        self.arrived = view["status"] != "choosing" and not hidden
        more = gather(greeting, room=room, seat=self.seat)
        return [{"type": "state", "view": view}] + [{"type": k, **v} for k, v in more.items()]

    def answer(self, raw: bytes) -> Frame | None:
        envelope = None
        try:
            try:
                envelope = decode(raw, Envelope)
            finally:  # An unreadable frame counts too.
                throttle.spend("commands", self.caller.player_id)
            if self.playing and not self.arrived and not envelope.hidden:
                services.attend(Room.load(self.caller.code), self.seat)
                self.arrived = True
            if envelope.type == "ping":
                frame = self._pong()
            else:
                outcome = dispatch(self.caller, envelope.type, raw)
                if envelope.id is None and is_answered_by_push(envelope.type):
                    return None
                frame = {"type": "state", "view": answer_for(*outcome)}
        except Exception as error:
            frame = {"type": "error", "error": _refusal_for(error).as_json()}
        if envelope and envelope.id is not None:
            frame["reply_to"] = envelope.id
        return frame

    def _pong(self) -> Frame:
        now = timezone.now()
        attendance = presence.attendance(self.caller.code, now)
        version = attendance.version
        if version is None:
            version = services.settle(Room.load(self.caller.code)).game.version
            presence.remember_version(self.caller.code, version)
        return {
            "type": "pong",
            "version": max(version, self.version),
            "now": timestamp(now),
            "opponent_present": self.caller.mode != Mode.ONLINE
            or attendance.is_present(1 - self.seat),
        }


class RoomConsumer(AsyncWebsocketConsumer):
    connection: Connection | None = None

    async def dispatch(self, message: Any) -> None:
        # The base class visits the shared sync thread for every message, only to close database
        # connections, which `in_worker` already does.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: Any) -> None:
        pulse.open_sockets.pop(self.channel_name, None)
        with suppress(RedisError):
            await super().websocket_disconnect(message)
        raise StopConsumer

    async def connect(self) -> None:
        # Browsers hide why a handshake failed, so a refusal is sent over an accepted socket.
        await self.accept()
        try:
            connection = await in_worker(Connection.admit, self.scope)
            group = seat_group(connection.caller.code, connection.seat)
            # Join before reading, so that no change can fall between the two.
            self.groups = [group]
            await self.channel_layer.group_add(group, self.channel_name)
            frames = await in_worker(connection.greet, self.scope["query_string"] == b"hidden")
        except Exception as error:
            await self._hang_up(_refusal_for(error))
            return
        self.connection = connection
        pulse.open_sockets[self.channel_name] = (connection.caller.code, connection.seat)
        for frame in frames:
            await self._send_frame(frame)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.connection:
            raw = bytes_data or (text_data or "").encode()
            if frame := await in_worker(self.connection.answer, raw):
                await self._send_frame(frame)

    async def room_frame(self, event: Event) -> None:
        if self.connection:
            await self.send(event["text"])

    async def room_state(self, event: Event) -> None:
        # The mover was answered directly, and does not need the same version again.
        if self.connection and event["version"] > self.connection.version:
            self.connection.version, self.connection.playing = event["version"], event["playing"]
            await self.send(event["text"])

    async def room_dismiss(self, event: Event) -> None:
        browser = self.scope["session"].get(BROWSER_KEY)
        spared = event["only"] not in {None, browser} or (browser and event["keep"] == browser)
        if self.connection and not spared:
            self.connection = None
            pulse.open_sockets.pop(self.channel_name, None)
            await self._hang_up(Refusal("not_seated", "This browser no longer holds the seat."))

    async def _hang_up(self, refusal: Refusal) -> None:
        await self._send_frame({"type": "error", "error": refusal.as_json()})
        await self.close(4000 + refusal.status)

    async def _send_frame(self, frame: Frame) -> None:
        if self.connection and (view := frame.get("view")):
            self.connection.version = max(self.connection.version, view["version"])
            self.connection.playing = view["status"] == "playing"
        await self.send(encode(frame))


class UnknownRoute(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
