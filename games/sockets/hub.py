"""This process's sockets: letting them in, reading their topics, and repairing what was lost.

Everything is done for many sockets at once, in a few queries, so a crowd costs little more for each
than its handshake. A topic is read once for all who follow it.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from itertools import chain
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.players import visitors_in
from common import threads
from games.live import downtime
from games.live.batch_queue import CHANGED, IDLE, ROUTINE, URGENT, BatchQueue
from games.live.broadcast import Event
from games.ops import outage, throttle
from games.refusals import Refusal
from games.sockets.base import COME_BACK, Socket, refusal_for, trusted

CHECK_INTERVAL = timedelta(milliseconds=250)
ALIVE_TURNS = 8
AT_ONCE = 50
# The pause after a batch of newcomers, in which the next gathers.
GATHER_SECONDS = 0.02
# Behind this many, a page is told that it will have to wait.
LONG_QUEUE = 100
# A client that reopens each refused socket at once can go no faster than this lets it.
REFUSALS_A_SECOND = 20
# A topic may take this share of a processor. A rest shorter than the least is not taken.
TOPIC_SHARE, LEAST_REST_SECONDS = 0.1, 0.05


@dataclass(eq=False)
class Audience:
    """The sockets here that follow one topic."""

    kind: type[Socket]
    sockets: set[Socket] = field(default_factory=set)
    # By `time.monotonic`.
    checked_at: float = field(default_factory=time.monotonic)
    alive_at: float = field(default_factory=time.monotonic)
    check_seconds: float = 0
    is_due_a_check: bool = False
    is_resting: bool = False


_audiences: dict[str, Audience] = {}
# Each kind has its own queue, so that a large race holds up no room.
_readings: dict[type[Socket], BatchQueue[Audience]] = {}
# Those that have yet to be sent their first reading, or to be refused.
_entering: set[Socket] = set()
_open_by_player: Counter[int] = Counter()


def application(kind: type[Socket]) -> Any:
    _readings[kind] = BatchQueue(partial(_serve, kind), kind.topics_at_once)

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        await receive()
        # Browsers hide why a handshake failed, so a refusal is sent over an accepted socket.
        await send({"type": "websocket.accept"})
        socket = kind(scope, send)
        try:
            if len(_entering) > LONG_QUEUE:
                socket.say_queued()
                await socket.flush()
            _entering.add(socket)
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
    _entering.discard(socket)
    if not socket.entry.done():
        socket.entry.set_result(None)


def _by_kind(sockets: Iterable[Socket]) -> dict[type[Socket], list[Socket]]:
    kinds = defaultdict(list)
    for socket in sockets:
        kinds[type(socket)].append(socket)
    return kinds


def _in_each_language(work: Callable[[list[Socket]], None], sockets: Sequence[Socket]) -> None:
    for language in {socket.language for socket in sockets}:
        with translation.override(language):
            work([socket for socket in sockets if socket.language == language])


def _refuse_all(error: Exception, sockets: Sequence[Socket]) -> None:
    """It is logged once."""
    refusal = refusal_for(error)
    for socket in sockets:
        with translation.override(socket.language):
            socket.refuse(Refusal(refusal.code, retry_after=refusal.retry_after))


# Coming and going


async def _let_in(sockets: list[Socket]) -> None:
    await threads.PAGES.run(partial(_in_each_language, _admit, sockets))
    for socket in sockets:
        if _open_by_player[socket.player_id] >= settings.MOST_SOCKETS:
            with translation.override(socket.language):
                message = _("Too many game tabs. Close a few.")
            socket.refuse(Refusal("rate_limited", message, retry_after=30))
        if socket.close_code is None:
            _join(socket)
        elif not socket.entry.done():
            _entering.discard(socket)
            _refused.add(socket)
    await asyncio.sleep(GATHER_SECONDS)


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
            elif settings.BY_INVITATION:
                socket.refuse(Refusal("not_invited"))
        for kind, some in _by_kind(one for one in sockets if one.close_code is None).items():
            kind.admit(some)
    except Exception as error:
        _refuse_all(error, sockets)


async def _turn_away(sockets: list[Socket]) -> None:
    await _flush(sockets)
    await asyncio.sleep(1 / REFUSALS_A_SECOND)


def _join(socket: Socket) -> None:
    """Before its first reading, so that no change can fall between the two."""
    if socket.topic not in _audiences:
        _audiences[socket.topic] = Audience(type(socket), check_seconds=socket.check_seconds)
    _audiences[socket.topic].sockets.add(socket)
    _open_by_player[socket.player_id] += 1
    socket.has_joined = True
    socket.gauge.inc()
    _fall_behind([socket])


def _leave(socket: Socket) -> None:
    _open_entry(socket)
    _newcomers.discard(socket)
    _refused.discard(socket)
    if socket.has_joined:  # Again after a reading that was under way, which may have noted it.
        _departed.add(socket)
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


_newcomers = BatchQueue(_let_in, AT_ONCE)
_refused = BatchQueue(_turn_away, 1)
_departed = BatchQueue(_see_off, 10 * AT_ONCE)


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
                with translation.override(socket.language):
                    socket.dismiss()
                _dismissed.add(socket)


def _fall_behind(sockets: Iterable[Socket], rank: int | None = None) -> None:
    for socket in sockets:
        socket.is_behind = True
        if (audience := _audiences.get(socket.topic)) and not audience.is_resting:
            own_rank = URGENT if socket.is_urgent else ROUTINE
            _readings[audience.kind].add(audience, own_rank if rank is None else rank)


_dismissed: BatchQueue[Socket] = BatchQueue(_flush, AT_ONCE)


async def _serve(kind: type[Socket], audiences: list[Audience]) -> None:
    await _read(kind, audiences)
    if due := [audience for audience in audiences if audience.is_due_a_check]:
        await _check(kind, due)


async def _read(kind: type[Socket], audiences: list[Audience]) -> None:
    audiences = [
        one for one in audiences if not one.is_resting and any(s.is_behind for s in one.sockets)
    ]
    sockets = [socket for one in audiences for socket in one.sockets if socket.is_behind]
    if not sockets:
        return
    for socket in sockets:
        socket.is_behind = False

    def read() -> float:
        start = time.thread_time()
        _in_each_language(kind.read, trusted(sockets))
        return time.thread_time() - start

    try:
        seconds = await kind.pool.run(read)
    except Exception as error:
        seconds = 0
        for socket in sockets:
            socket.is_behind = True
        _refuse_all(error, [socket for socket in sockets if not socket.entry.done()])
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
    _fall_behind([socket for socket in audience.sockets if socket.is_behind])


# Checking


async def keep_alive() -> None:
    """In a fixed number of turns of the event loop, however slow a crowd has made them.

    Pages that heard nothing would hang up and poll, and so make the turns slower still.
    """
    if not downtime.this_server():
        return  # A server that can take no move falls silent, so that its pages try another.
    now = time.monotonic()
    due = [one for one in _audiences.values() if now >= one.alive_at + one.kind.alive_seconds]
    for turn in range(ALIVE_TURNS):
        for audience in due[turn::ALIVE_TURNS]:
            audience.alive_at = now
            sockets = [socket for socket in audience.sockets if socket.entry.done()]
            for socket in sockets:
                socket.say_alive()
            await _flush(sockets)
        await asyncio.sleep(0)


async def check() -> None:
    """Have each socket's version checked when that is due."""
    now = time.monotonic()
    for audience in _audiences.values():
        if now >= audience.checked_at + audience.check_seconds:
            audience.checked_at, audience.is_due_a_check = now, True
            is_urgent = any(socket.is_urgent for socket in audience.sockets)
            _readings[audience.kind].add(audience, ROUTINE if is_urgent else IDLE)


async def _check(kind: type[Socket], audiences: list[Audience]) -> None:
    """Catch up any socket whose version is not the database's."""
    sockets = [socket for audience in audiences for socket in audience.sockets]
    for audience in audiences:
        audience.is_due_a_check = False
    versions = await kind.pool.run(lambda: kind.versions(trusted(sockets)))
    await _flush(sockets)
    _fall_behind(
        socket
        for socket in sockets
        if socket.is_behind or socket not in versions or versions[socket] != socket.version
    )
