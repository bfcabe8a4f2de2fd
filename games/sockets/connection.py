"""What a socket knows of its player, and how it answers them."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.players import BROWSER_KEY, open_session, player_in_session
from games.codes import read_code
from games.commands.registry import Envelope, decode, dispatch, is_answered_by_push
from games.live.presence import Attendance, attendance_in
from games.ops import outage, throttle
from games.refusals import Refusal
from games.room.access import Caller, admit
from games.room.changes import catch_up, marks_of, settle
from games.room.sql import HeldSeat, find_seat
from games.room.state import Room
from games.room.view import timestamp, view_for
from games.room.view_types import View
from games.room.visits import arrive, visit
from games.sockets.errors import refusal_for
from games.sockets.feeds import FEEDS

Frame = dict[str, Any]
# Pings this far apart do not count against the limit on commands.
ROUTINE_PING_SECONDS = 2
TRUST_SESSION_SECONDS = 5 * 60


def in_reply(frame: Frame, envelope: Envelope | None) -> Frame:
    return frame | {"reply_to": envelope.id} if envelope and envelope.id is not None else frame


@dataclass(eq=False)
class Connection:
    """`admit`, `greet`, `answer` and the two `read_` methods block, and run one at a time."""

    caller: Caller
    seat: int
    seat_id: int
    session_key: str | None
    browser: str | None
    session_checked_at: float = field(default_factory=time.monotonic)
    # The session that opened the socket is no more, so the client has to come in afresh.
    lapsed: bool = False
    # It asked to be told of everything, and so need not ping.
    watching: bool = False
    # The newest version that this client was sent, and the `marks` of that view.
    version: int = 0
    marks: str = ""
    playing: bool = False
    # Whether the client has spoken since guessing began. A silent one may be a phone asleep.
    arrived: bool = False
    # Its page is in the background, as the client last said.
    hidden: bool = False
    next_routine_ping: float = 0
    # How far this client has been sent each of the room's feeds.
    cursors: dict[str, str] = field(default_factory=dict)
    # The feeds of which it asked for only what is new.
    followed: set[str] = field(default_factory=set)

    @classmethod
    def admit(cls, code: str, session_key: str | None, address: str) -> "Connection":
        session, player = open_session(session_key)
        held = find_seat(read_code(code) or "", player.pk) if player else None
        if player is None or held is None:
            room, seat = admit(code, player, address)  # It says why not, or finds where it moved.
            if player is None or seat is None:
                raise Refusal("not_seated")
            held = HeldSeat(room.seats[seat].pk, seat, room.game.code, room.game.mode, False)
        throttle.spend("commands", player.pk)
        caller = Caller(held.code, held.mode, player.pk, address, held.index)
        return cls(caller, held.index, held.id, session.session_key, session.get(BROWSER_KEY))

    def greet(self, options: Mapping[str, str]) -> list[Frame]:
        """`options` is the query of the socket's address."""
        room, hidden = Room.load(self.caller.code), "hidden" in options
        self.hidden, self.watching = hidden, "watch" in options
        room = visit(room, self.seat, hidden=hidden)
        view = view_for(room, room.seat_shown_to(self.seat))
        self.arrived = view["status"] != "choosing" and not hidden
        frames = [self._state(room, view)]
        for name, feed in FEEDS.items():
            if not feed.offered(room, self.seat):
                continue
            if (since := options.get(f"{name}_since")) is None:
                self.cursors[name] = feed.cursors([self.seat_id]).get(self.seat_id, "")
            else:
                self.followed.add(name)
                self.cursors[name] = since
                frames.append(self.read_feed(name, room))
        unfollowed = (feed for name, feed in FEEDS.items() if name not in self.followed)
        return frames + [frame for feed in unfollowed if (frame := feed.greeting(room, self.seat))]

    def read_state(self) -> Frame | None:
        """The view, if this client has missed one that it should have."""
        self._check_session()
        room = settle(Room.load(self.caller.code))
        if not self.needs(room.game.version, marks_of(room, self.seat)):
            return None
        return self._state(room, view_for(room, self.caller.seat_in(room)))

    def needs(self, version: int, marks: str) -> bool:
        is_news_of_presence = self.watching and version == self.version and marks != self.marks
        return version > self.version or is_news_of_presence

    def has_been_sent(self, version: int, marks: str, *, playing: bool) -> None:
        if version >= self.version:
            self.version, self.marks, self.playing = version, marks, playing

    def _state(self, room: Room, view: View) -> Frame:
        playing = view["status"] == "playing"
        self.has_been_sent(view["version"], marks_of(room, self.seat), playing=playing)
        return {"type": "state", "view": view}

    def read_feed(self, name: str, room: Room | None = None) -> Frame:
        """The frame that brings this client up to date."""
        self._check_session()
        room = room or Room.load(self.caller.code)
        since = self.cursors[name] if name in self.followed else None
        self.cursors[name], fields = FEEDS[name].read(room, self.caller.seat_in(room), since)
        return {"type": name, **fields}

    def answer(self, raw: bytes, received_at: datetime) -> Frame | None:
        envelope = None
        try:
            try:
                envelope = decode(raw, Envelope)
            finally:  # An unreadable frame counts too.
                throttle.spend("commands", self.caller.player_id)
            self.hidden = envelope.hidden
            if self._is_arriving(envelope):
                arrive(self.caller.code, self.seat_id)
                self.arrived = True
            if envelope.type == "ping":
                frame = self.pong(self._attendance())
            else:
                self._check_session()
                reply = dispatch(replace(self.caller, received_at=received_at), envelope.type, raw)
                if envelope.id is None and is_answered_by_push(envelope.type):
                    return None
                frame = self._state(reply.room, reply.view)
        except Exception as error:
            frame = {"type": "error", "error": refusal_for(error).as_json()}
        return in_reply(frame, envelope)

    def routine_ping(self, raw: bytes) -> Envelope | None:
        """The frame, if it is a ping that needs no more than the cache."""
        if time.monotonic() >= self.next_routine_ping:
            with suppress(Refusal):
                envelope = decode(raw, Envelope)
                if envelope.type == "ping" and not self._is_arriving(envelope):
                    self.next_routine_ping = time.monotonic() + ROUTINE_PING_SECONDS
                    self.hidden = envelope.hidden
                    return envelope
        return None

    def can_believe(self, attendance: Attendance) -> bool:
        return attendance.version is not None and attendance.version >= self.version

    def pong(self, attendance: Attendance) -> Frame:
        return {
            "type": "pong",
            "version": max(attendance.version or 0, self.version),
            "now": timestamp(attendance.now),
            "opponent_present": not self.caller.traits.remote
            or attendance.is_present(1 - self.seat),
        }

    @property
    def may_have_missed_a_sign_out(self) -> bool:
        """That closes its sockets through Redis, which may have been down at the time."""
        return outage.redis_has_failed_since(self.session_checked_at)

    def _check_session(self) -> None:
        now = time.monotonic()
        if now - self.session_checked_at > TRUST_SESSION_SECONDS or self.may_have_missed_a_sign_out:
            if player_in_session(self.session_key) is None:
                self.lapsed = True
                raise Refusal("unavailable", "This connection is out of date. Try again.")
            self.session_checked_at = now

    def _is_arriving(self, envelope: Envelope) -> bool:
        return self.playing and not self.arrived and not envelope.hidden

    def _attendance(self) -> Attendance:
        attendance = attendance_in(self.caller.code, timezone.now())
        if self.can_believe(attendance):
            return attendance
        room = settle(Room.load(self.caller.code))
        catch_up(room)
        return replace(attendance, version=room.game.version)
