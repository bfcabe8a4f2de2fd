"""The socket of a room. It is sent the view at each change, and takes the same commands as HTTP."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, Self

from django.utils import timezone

from accounts.models import Player
from common import threads
from games import deadlines
from games.clock import GRACE
from games.codes import read_code
from games.commands.registry import Envelope, decode, dispatch, is_answered_by_push
from games.live import broadcast, downtime, presence
from games.ops import metrics, throttle
from games.refusals import Refusal
from games.room import sql
from games.room.access import Caller, admit
from games.room.changes import changing, settle
from games.room.state import Room
from games.room.view import timestamp, view_for
from games.room.visits import Visit, arrive, attend, look_in
from games.sockets.base import COME_BACK, Socket, refusal_for, trusted

# Pings this far apart do not count against the limit on commands.
ROUTINE_PING_SECONDS = 2
TIMED_CHECK_SECONDS = 1


class Version(NamedTuple):
    number: int
    # All that can change a view without raising its number. Only a watcher is told of that.
    marks: tuple[object, ...]


class RoomSocket(Socket):
    gauge = metrics.sockets
    pool = threads.MOVES
    topics_at_once = 20
    check_seconds = alive_seconds = 8

    caller: Caller
    seat: int
    seat_id: int
    version: Version | None
    # How many guesses its player had made when it last showed their clock running.
    running_after: int | None = None
    has_arrived = False
    next_routine_ping = 0.0

    def __init__(self, scope: Any, send: Any) -> None:
        super().__init__(scope, send)
        self.name = secrets.token_hex(8)
        # It asked to be told of everything, and so need not ping.
        self.watching = "watch" in self.options
        # Its page is in the background, as the client last said.
        self.hidden = "hidden" in self.options

    @classmethod
    def admit(cls, sockets: Sequence[Self]) -> None:
        codes = [read_code(one.scope["url_route"]["kwargs"]["code"]) or "" for one in sockets]
        rooms = sql.outlines(set(codes))
        for socket, code in zip(sockets, codes, strict=True):
            try:
                socket._take_seat(code, rooms.get(code))
            except Refusal as refusal:
                socket.refuse(refusal)

    def _take_seat(self, code: str, room: sql.Outline | None) -> None:
        peer = self.scope.get("client") or [""]
        address = throttle.client_address(peer[0], self.header(b"x-forwarded-for"))
        if room is None or self.player_id not in room.player_ids:
            player = Player.objects.filter(pk=self.player_id).first() if self.player_id else None
            found, seat = admit(code, player, address)  # It says why not, or finds where it moved.
            if seat is None:
                raise Refusal("not_seated")
            room = found.outline
        self.seat = room.player_ids.index(self.player_id)
        self.seat_id, self.is_urgent = room.seat_ids[self.seat], room.is_timed
        self.caller = Caller(room.code, room.mode, self.player_id, address, self.seat)
        self.topic, self.role = broadcast.room_topic(room.code), f"seat.{self.seat_id}"

    @classmethod
    def depart(cls, sockets: Sequence[Self]) -> None:
        presence.mark_gone([(socket.seat_id, socket.name) for socket in sockets])
        broadcast.announce(*{socket.topic for socket in sockets})  # Another tab may be open.

    def dismiss(self) -> None:
        self.refuse(Refusal("not_seated", "This browser no longer holds the seat."))

    def say_alive(self) -> None:
        if self.watching:
            self.say({"type": "alive", "now": timestamp(timezone.now())})

    def say_queued(self) -> None:
        if self.watching:
            super().say_queued()

    # Following the room

    @classmethod
    def versions(cls, sockets: Sequence[Self]) -> Mapping[Self, object]:
        rooms = sql.outlines({socket.caller.code for socket in sockets})
        return {
            socket: socket._version_of(room)
            for socket in sockets
            if (room := rooms.get(socket.caller.code)) and not socket._visit(room).is_unrecorded
        }

    def _visit(self, room: sql.Outline) -> Visit:
        return Visit(room, self.seat, self.name, looking=not self.hidden)

    def _version_of(self, room: sql.Outline) -> Version:
        if not (self.watching and self.caller.traits.remote):
            return Version(room.version, ())
        seen, other = room.attendance, 1 - self.seat
        held = seen.kept_out(other).seconds if room.is_timed else 0
        timers = (sum(room.arrived), seen.up_since, held) if room.is_playing else ()
        return Version(room.version, (seen.is_present(other), *timers))

    @classmethod
    def read(cls, sockets: Sequence[Self]) -> None:
        rooms = Room.load_all({socket.caller.code for socket in sockets})
        for socket in sockets:
            if socket.caller.code not in rooms:
                socket.close(COME_BACK)
        sockets = [socket for socket in sockets if socket.close_code is None]
        attend([socket._visit(rooms[socket.caller.code].outline) for socket in sockets])
        current = {}
        for socket in sockets:
            try:
                room = rooms[socket.caller.code] = socket._catch_up(rooms[socket.caller.code])
                socket._show(room)
                current[socket] = room
            except Refusal as refusal:
                if refusal.code == "unavailable":  # It is locked, and other rooms must not wait.
                    socket.is_behind = True
                else:
                    socket.close(COME_BACK)
        cls.read_more(current)

    @classmethod
    def read_more(cls, rooms: Mapping[Self, Room]) -> None:
        """For what an app above sends beside the view."""

    def _catch_up(self, room: Room) -> Room:
        if self.version is None:
            # Later, only a client that speaks has seen anything: a phone may be asleep.
            return settle(room, wait=False) if self.hidden else look_in(room, self.seat, wait=False)
        if self._is_told_late(room):
            with changing(room.game.code, wait=False) as room:
                if self._is_told_late(room):
                    room.duel = deadlines.restart_turn(room.stored, room.now)
        return settle(room, wait=False)

    def _is_told_late(self, room: Room) -> bool:
        """Whether its player's clock has been running while this socket waited for the news."""
        clock, turn = room.stored.clock, len(room.stored.sides[self.seat].moves)
        if not clock or clock.running != self.seat or self.running_after == turn:
            return False
        is_theirs = room.attendance.seats[self.seat].socket == self.name
        return is_theirs and clock.left[self.seat] - clock.left_at(self.seat, room.now) > GRACE

    def _show(self, room: Room) -> None:
        last, version = self.version, self._version_of(room.outline)
        if last is None or (version != last and version.number >= last.number):
            self.say({"type": "state", "view": view_for(room, self.caller.seat_in(room))})
            self._note_shown(room)

    def _note_shown(self, room: Room) -> None:
        outline, clock = room.outline, room.duel.clock
        self.version, self.is_urgent = self._version_of(outline), outline.is_timed
        self.check_seconds = TIMED_CHECK_SECONDS if outline.is_timed else self.alive_seconds
        self.has_arrived = outline.arrived[self.seat] or not room.traits.remote
        if clock and clock.running == self.seat:
            self.running_after = len(room.duel.sides[self.seat].moves)

    # Commands

    async def hear(self, message: bytes) -> None:
        with downtime.handling(self.caller.code) as received_at:
            await self.pool.run(partial(self._answer, message, received_at), self.session_key)

    def _answer(self, raw: bytes, received_at: datetime) -> None:
        envelope = None
        payer = throttle.payer(user_id=self.user_id, player_id=self.player_id)
        # The room's topic is read only afterwards, so this socket is not sent one version twice.
        with broadcast.together(), throttle.charged_to(payer):
            try:
                try:
                    envelope = decode(raw, Envelope)
                finally:  # An unreadable frame counts too.
                    self._count(envelope)
                frame = self._carry_out(envelope, raw, received_at)
            except Exception as error:
                frame = {"type": "error", "error": refusal_for(error).as_json()}
            if frame:
                is_numbered = envelope and envelope.id is not None
                self.say(frame | {"reply_to": envelope.id} if envelope and is_numbered else frame)

    def _count(self, envelope: Envelope | None) -> None:
        if envelope and envelope.type == "ping" and monotonic() >= self.next_routine_ping:
            self.next_routine_ping = monotonic() + ROUTINE_PING_SECONDS
        else:
            throttle.spend("commands", self.player_id)

    def _carry_out(
        self, envelope: Envelope, raw: bytes, received_at: datetime
    ) -> dict[str, Any] | None:
        is_ping, was_hidden, self.hidden = envelope.type == "ping", self.hidden, envelope.hidden
        if not (is_ping or trusted([self])):
            raise Refusal("unavailable", "This connection is out of date. Try again.")
        if is_ping or was_hidden != self.hidden or not self.has_arrived:
            room = Room.load(self.caller.code)
            attend([self._visit(room.outline)])
            room = settle(room) if self.hidden else arrive(room, self.seat)
        if is_ping:
            is_here = not room.traits.remote or room.attendance.is_present(1 - self.seat)
            pong = {"version": room.game.version, "now": timestamp(room.now)}
            return {"type": "pong", **pong, "opponent_present": is_here}
        reply = dispatch(replace(self.caller, received_at=received_at), envelope.type, raw)
        if envelope.id is None and is_answered_by_push(envelope.type):
            return None
        frame = {"type": "state", "view": reply.view}
        self._note_shown(reply.room)
        return frame
