"""The socket of a room. It is sent the view at each change, and takes the same commands as HTTP."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, Self

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Player
from common import threads
from games.clock import GRACE
from games.codes import read_code
from games.commands.registry import Envelope, decode, dispatch, is_answered_by_push
from games.live import broadcast, downtime, presence
from games.ops import metrics, outage, throttle
from games.refusals import Refusal
from games.room import sql
from games.room.access import Caller, admit
from games.room.changes import settle
from games.room.state import Room
from games.room.view import timestamp, view_for
from games.room.visits import Visit, arrive, attend, look_in
from games.sockets.base import COME_BACK, Socket, error_frame, refusal_for, trusted

# Pings this far apart do not count against the limit on commands.
ROUTINE_PING_SECONDS = 2
TIMED_CHECK_SECONDS = 1


class Version(NamedTuple):
    number: int
    # All that can change a view without raising its number. Only a watcher hears of presence.
    marks: list[object]


class RoomSocket(Socket):
    gauge = metrics.sockets
    pool = threads.MOVES
    topics_at_once = 40
    check_seconds = alive_seconds = 8

    caller: Caller
    seat: int
    seat_id: int
    version: Version | None
    # How many guesses its player had made when it last showed their clock running.
    running_after = -1
    # Its player has seen the game begin, and their presence is recorded as this socket's.
    is_settled_in = False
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
        self.refuse(Refusal("not_seated", _("This browser no longer holds the seat.")))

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

    def _visit(self, room: sql.Outline, *, has_spoken: bool = False) -> Visit:
        return Visit(room, self.seat, self.name, not self.hidden, has_spoken or not self.version)

    def _version_of(self, room: sql.Outline) -> Version:
        seen, marks = room.attendance, list[object]()
        if room.is_timed:
            holds = [(seen.is_kept_out(seat), seen.seats[seat].time_lost) for seat in (0, 1)]
            marks += [seen.up_since, holds]
        if self.watching and self.caller.traits.remote:
            timers = room.is_playing and (sum(room.arrived), seen.up_since)
            marks += [seen.is_present(1 - self.seat), timers]
        return Version(room.version, marks)

    @classmethod
    def read(cls, sockets: Sequence[Self]) -> None:
        rooms = Room.load_all({socket.caller.code for socket in sockets})
        for socket in sockets:
            if socket.caller.code not in rooms:
                socket.close(COME_BACK)
        sockets = [socket for socket in sockets if socket.close_code is None]
        visits = [socket._visit_to(rooms[socket.caller.code]) for socket in sockets]
        attend(visits)
        rooms |= Room.load_all({visit.room.code for visit in visits if visit.delay})
        current = {}
        for socket in sockets:
            try:
                room = rooms[socket.caller.code] = socket._catch_up(rooms[socket.caller.code])
                socket._show(room)
                current[socket] = room
            except Refusal as refusal:
                if refusal.code == "unavailable":  # It is locked, and other rooms must not wait.
                    socket.is_behind, socket.check_seconds = True, TIMED_CHECK_SECONDS
                else:
                    socket.close(COME_BACK)
            except Exception as error:
                if outage.service_behind(error):
                    raise
                socket.refuse(error)  # The other rooms can still be read.
        cls.read_more(current)

    @classmethod
    def read_more(cls, rooms: Mapping[Self, Room]) -> None:
        """For what an app above sends beside the view."""

    def _catch_up(self, room: Room) -> Room:
        # Later, only a client that speaks has seen anything: a phone may be asleep.
        if self.version is None and not self.hidden:
            return look_in(room, self.seat, wait=False)
        return settle(room, wait=False)

    def _visit_to(self, room: Room) -> Visit:
        """A turn's clock starts when its player could have seen the move."""
        visit, clock = self._visit(room.outline), room.stored.clock
        is_news = self.version and self.running_after < len(room.stored.sides[self.seat].moves)
        if clock and clock.running == self.seat and is_news and self._holds_presence(room):
            delay = clock.left[self.seat] - clock.left_at(self.seat, room.now)
            return visit._replace(delay=delay) if delay > GRACE else visit
        return visit

    def _holds_presence(self, room: Room) -> bool:
        return room.attendance.seats[self.seat].socket == self.name

    def _show(self, room: Room) -> None:
        last, version = self.version, self._version_of(room.outline)
        if last is None or (version != last and version.number >= last.number):
            self.say({"type": "state", "view": view_for(room, self.caller.seat_in(room))})
            self._note_shown(room)

    def _note_shown(self, room: Room) -> None:
        outline, clock = room.outline, room.duel.clock
        self.version, self.is_urgent = self._version_of(outline), outline.is_timed
        self.check_seconds = TIMED_CHECK_SECONDS if outline.is_timed else self.alive_seconds
        is_known = outline.arrived[self.seat] and self._holds_presence(room)
        self.is_settled_in = is_known or not room.traits.remote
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
        with broadcast.together(), throttle.charged_to(payer), translation.override(self.language):
            try:
                try:
                    envelope = decode(raw, Envelope)
                finally:  # An unreadable frame counts too.
                    self._count(envelope)
                frame = self._carry_out(envelope, raw, received_at)
            except Exception as error:
                frame = error_frame(refusal_for(error))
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
            raise Refusal("unavailable", _("This connection is out of date. Try again."))
        if is_ping or was_hidden != self.hidden or not self.is_settled_in:
            room = Room.load(self.caller.code)
            attend([self._visit(room.outline, has_spoken=True)])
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
