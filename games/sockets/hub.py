"""This process's sockets: letting them in, reading their topics, and repairing what was lost.

Everything is done for many sockets at once, in a few queries, so a crowd costs little more for each
than its handshake. A topic is read once for all who follow it.
"""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from django.conf import settings

from accounts.players import visitors_in
from common import threads
from games.live.broadcast import Event
from games.ops import outage, throttle
from games.refusals import Refusal
from games.sockets.base import COME_BACK, Socket, refusal_for, trusted

logger = logging.getLogger(__name__)

T = TypeVar("T")

CHECK_INTERVAL = timedelta(milliseconds=250)
AT_ONCE = 50
# Behind this many, a page is told that it will have to wait.
LONG_QUEUE = 100
# A client that reopens each refused socket at once can go no faster than this lets it.
REFUSALS_A_SECOND = 50
# A topic may take this share of a processor. A rest shorter than the least is not taken.
TOPIC_SHARE, LEAST_REST_SECONDS = 0.1, 0.05
# The order in which topics are read.
CHANGED, URGENT, ROUTINE = range(3)


class Line(Generic[T]):
    """Works through what is added, one batch at a time, for as long as there is any."""

    def __init__(self, work: Callable[[list[T]], Awaitable[None]], at_once: int) -> None:
        self._work, self._at_once = work, at_once
        self._ranks: list[dict[T, None]] = [{}, {}, {}]
        self._task: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return sum(map(len, self._ranks))

    def add(self, item: T, rank: int = ROUTINE) -> None:
        self._ranks[rank][item] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())

    def discard(self, item: T) -> None:
        for rank in self._ranks:
            rank.pop(item, None)

    async def _drain(self) -> None:
        while batch := list(dict.fromkeys(islice(chain(*self._ranks), self._at_once))):
            for item in batch:
                self.discard(item)
            try:
                await self._work(batch)
            except Exception as error:
                outage.record(error)
                logger.exception("Sockets could not be served")


@dataclass(eq=False)
class Audience:
    """The sockets here that follow one topic."""

    kind: type[Socket]
    sockets: set[Socket] = field(default_factory=set)
    # By `time.monotonic`.
    checked_at: float = field(default_factory=time.monotonic)
    alive_at: float = field(default_factory=time.monotonic)
    check_seconds: float = 0
    is_resting: bool = False


_audiences: dict[str, Audience] = {}
# Each kind has its own lines, so that a large race holds up no room.
_readings: dict[type[Socket], Line[Audience]] = {}
_checks: dict[type[Socket], Line[Audience]] = {}
_open_by_player: Counter[int] = Counter()


def application(kind: type[Socket]) -> Any:
    _readings[kind] = Line(partial(_read, kind), kind.topics_at_once)
    _checks[kind] = Line(partial(_check, kind), AT_ONCE)

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        await receive()
        # Browsers hide why a handshake failed, so a refusal is sent over an accepted socket.
        await send({"type": "websocket.accept"})
        socket = kind(scope, send)
        try:
            if len(_newcomers) + len(_readings[kind]) >= LONG_QUEUE:
                socket.say_queued()
                await socket.flush()
            _newcomers.add(socket)
            while (message := await receive())["type"] == "websocket.receive":
                await asyncio.shield(socket.entry)
                if socket.close_code is None:
                    await socket.hear(message.get("bytes") or message.get("text", "").encode())
                    await _flush([socket])
        finally:
            socket.close(COME_BACK)
            _leave(socket)

    return serve


async def _flush(sockets: Iterable[Socket]) -> None:
    for socket in sockets:
        await socket.flush()
        if socket.close_code:
            _leave(socket)


def _open_entry(socket: Socket) -> None:
    if not socket.entry.done():
        socket.entry.set_result(None)


def _by_kind(sockets: Iterable[Socket]) -> dict[type[Socket], list[Socket]]:
    kinds = defaultdict(list)
    for socket in sockets:
        kinds[type(socket)].append(socket)
    return kinds


# Coming and going


async def _let_in(sockets: list[Socket]) -> None:
    await threads.PAGES.run(partial(_admit, sockets))
    for socket in sockets:
        if _open_by_player[socket.player_id] >= settings.MOST_SOCKETS:
            message = "You have too many of the game's pages open. Close a few tabs."
            socket.refuse(Refusal("rate_limited", message, retry_after=30))
        if socket.close_code is None:
            _join(socket)
        elif not socket.entry.done():
            _refused.add(socket)


def _admit(sockets: Sequence[Socket]) -> None:
    try:
        now, visitors = time.monotonic(), visitors_in({one.session_key for one in sockets})
        for socket in sockets:
            if visitor := visitors.get(socket.session_key):
                (socket.player_id, socket.user_id, socket.browser), socket.trusted_at = visitor, now
                try:
                    throttle.spend("commands", socket.player_id)
                except Refusal as refusal:
                    socket.refuse(refusal)
        for kind, some in _by_kind(one for one in sockets if one.close_code is None).items():
            kind.admit(some)
    except Exception as error:
        failure = refusal_for(error)
        for socket in sockets:
            socket.refuse(failure)


async def _turn_away(sockets: list[Socket]) -> None:
    await _flush(sockets)
    await asyncio.sleep(1 / REFUSALS_A_SECOND)


def _join(socket: Socket) -> None:
    """Before its first reading, so that no change can fall between the two."""
    if socket.topic not in _audiences:
        _audiences[socket.topic] = Audience(type(socket), check_seconds=socket.check_seconds)
    _audiences[socket.topic].sockets.add(socket)
    _open_by_player[socket.player_id] += 1
    socket.gauge.inc()
    _fall_behind([socket])


def _leave(socket: Socket) -> None:
    _open_entry(socket)
    _newcomers.discard(socket)
    _refused.discard(socket)
    audience = _audiences.get(socket.topic)
    if audience is None or socket not in audience.sockets:
        return
    audience.sockets.remove(socket)
    if not audience.sockets:
        del _audiences[socket.topic]
    _open_by_player[socket.player_id] -= 1
    if not _open_by_player[socket.player_id]:
        del _open_by_player[socket.player_id]
    socket.gauge.dec()
    _departed.add(socket)


async def _see_off(sockets: list[Socket]) -> None:
    try:
        for kind, some in _by_kind(sockets).items():
            await threads.PAGES.run(partial(kind.depart, some))
    except Exception as error:
        if not outage.record(error):
            raise
        for socket in sockets:  # Or their players would seem to be here still.
            _departed.add(socket)
        await asyncio.sleep(1)


_newcomers = Line(_let_in, AT_ONCE)
_refused = Line(_turn_away, 1)
_departed = Line(_see_off, 10 * AT_ONCE)


# Reading


def hear(event: Event) -> None:
    """From `broadcast`."""
    for topic in event.get("changed", ()):
        if audience := _audiences.get(topic):
            _fall_behind(audience.sockets, CHANGED)
    if roles := set(event.get("dismissed", ())):
        for socket in chain.from_iterable(one.sockets for one in _audiences.values()):
            is_kept = socket.browser and event["keep"] == socket.browser
            is_meant = event["only"] in {None, socket.browser} and not is_kept
            if is_meant and roles & {socket.role, f"player.{socket.player_id}"}:
                socket.dismiss()
                _dismissed.add(socket)


def _fall_behind(sockets: Iterable[Socket], rank: int | None = None) -> None:
    for socket in sockets:
        socket.is_behind = True
        if (audience := _audiences.get(socket.topic)) and not audience.is_resting:
            own_rank = URGENT if socket.is_urgent else ROUTINE
            _readings[audience.kind].add(audience, own_rank if rank is None else rank)


_dismissed: Line[Socket] = Line(_flush, AT_ONCE)


async def _read(kind: type[Socket], audiences: list[Audience]) -> None:
    audiences = [audience for audience in audiences if not audience.is_resting]
    sockets = [socket for one in audiences for socket in one.sockets if socket.is_behind]
    if not sockets:
        return
    for socket in sockets:
        socket.is_behind = False

    def read() -> float:
        start = time.thread_time()
        if readers := trusted(sockets):
            kind.read(readers)
        return time.thread_time() - start

    try:
        seconds = await kind.pool.run(read)
    except Exception as error:
        seconds, refusal = 0, refusal_for(error)
        for socket in sockets:
            socket.is_behind = True
            if not socket.entry.done():
                socket.refuse(refusal)
    await _flush(sockets)
    rest = max(kind.rest_seconds, seconds / len(audiences) / TOPIC_SHARE)
    for audience in audiences:
        audience.check_seconds = min((one.check_seconds for one in audience.sockets), default=0)
        if rest >= LEAST_REST_SECONDS:
            audience.is_resting = True
            asyncio.get_running_loop().call_later(rest, _wake, audience)
    for socket in sockets:
        if socket.version is not None:
            _open_entry(socket)


def _wake(audience: Audience) -> None:
    audience.is_resting = False
    _fall_behind([socket for socket in audience.sockets if socket.is_behind], CHANGED)


# Checking


async def check() -> None:
    now = time.monotonic()
    for audience in _audiences.values():
        if now >= audience.checked_at + audience.check_seconds:
            audience.checked_at = now
            _checks[audience.kind].add(audience)


async def _check(kind: type[Socket], audiences: list[Audience]) -> None:
    """Catch up any socket whose version is not the database's, and keep the rest alive."""
    now, sockets = time.monotonic(), [socket for one in audiences for socket in one.sockets]
    versions = await kind.pool.run(lambda: kind.versions(trusted(sockets)))
    for audience in audiences:
        if now >= audience.alive_at + kind.alive_seconds - audience.check_seconds / 2:
            audience.alive_at = now
            for socket in audience.sockets:
                if socket.entry.done() and not socket.is_behind:
                    socket.say_alive()
    await _flush(sockets)
    _fall_behind(
        socket
        for socket in sockets
        if socket.is_behind or socket not in versions or versions[socket] != socket.version
    )
