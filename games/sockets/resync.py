"""Each process checks its rooms' sockets in turn, so that their pages need not ask if all is well.

A push is lost when Redis is away from either server, or the sender dies after its commit. The cache
would have lost the news too, so what each socket was last sent is compared with the database. A
socket that is behind is caught up, and one that is not is told so.
"""

import time
from collections import OrderedDict, deque
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice, takewhile
from typing import NamedTuple, Protocol

from django.utils import timezone

from games.live import presence
from games.live.broadcast import encode
from games.room import sql
from games.room.changes import marks
from games.room.view import timestamp
from games.sockets import admission
from games.sockets.connection import Connection
from games.sockets.feeds import FEEDS
from games.sockets.workers import in_worker

INTERVAL = timedelta(milliseconds=500)
# Each socket's turn comes this often. It may come a little early, to share a query with others.
ROUND_SECONDS = 8
EARLY_SECONDS = 2
SOCKETS_AT_ONCE = 250
# A push that is only on its way has this long to arrive.
GRACE_SECONDS = 0.5
# Stands for the view, among the names of feeds.
STATE = "state"


class Socket(Protocol):
    async def send(self, text_data: str) -> None: ...

    async def catch_up(self, name: str) -> None: ...


class Lag(NamedTuple):
    connection: Connection
    name: str
    # Where the socket stood. If it has moved on since, the push was only late.
    held: object
    # Only presence or the session is in doubt, which can wait behind lost moves and lines.
    is_slight: bool
    found_at: float


# Each socket and when its turn is, the soonest first.
_due: OrderedDict[Connection, tuple[Socket, float]] = OrderedDict()
_lost: deque[Lag] = deque()
_stale: dict[Connection, Lag] = {}


def watch(connection: Connection, socket: Socket) -> None:
    _due[connection] = (socket, time.monotonic() + ROUND_SECONDS)


def forget(connection: Connection) -> None:
    _due.pop(connection, None)


async def go_round() -> None:
    while _due_by(time.monotonic(), most=1):
        batch = _due_by(time.monotonic() + EARLY_SECONDS, most=SOCKETS_AT_ONCE)
        for connection in batch:
            watch(connection, _due.pop(connection)[0])
        lags: list[Lag] = await in_worker(list, _lags_of(batch))
        lost = [lag for lag in lags if not lag.is_slight]
        _lost.extend(lost)
        _stale.update((lag.connection, lag) for lag in lags if lag.is_slight)
        alive = encode({"type": "alive", "now": timestamp(timezone.now())})
        for connection in set(batch).difference(lag.connection for lag in lost):
            if connection.watching and connection in _due:
                await _due[connection][0].send(alive)


def _due_by(moment: float, *, most: int) -> list[Connection]:
    return list(islice(takewhile(lambda connection: _due[connection][1] <= moment, _due), most))


def _standing(connection: Connection, name: str) -> object:
    return (connection.version, connection.marks) if name == STATE else connection.cursors[name]


def _lags_of(batch: Sequence[Connection]) -> Iterator[Lag]:
    def lag(connection: Connection, name: str, *, is_slight: bool = False) -> Lag:
        return Lag(connection, name, _standing(connection, name), is_slight, time.monotonic())

    games = sql.progress_of(list({connection.caller.code for connection in batch}))
    opponents = {c: (c.caller.code, 1 - c.seat) for c in batch if c.watching and c.marks}
    here, up_since = presence.present_among(opponents.values(), timezone.now())
    for connection in batch:
        game = games.get(connection.caller.code)
        if game is None or game[0] > connection.version:
            yield lag(connection, STATE)
        elif up_since and connection in opponents:  # Without Redis, nobody is known to be away.
            now = marks(opponents[connection] in here, *game[1:], up_since)
            if connection.needs(game[0], now) or connection.may_have_missed_a_sign_out:
                yield lag(connection, STATE, is_slight=True)
    for name, feed in FEEDS.items():
        if fed := [connection for connection in batch if name in connection.cursors]:
            stored = feed.cursors({connection.seat_id for connection in fed})
            for connection in fed:
                if stored.get(connection.seat_id) not in {None, connection.cursors[name]}:
                    yield lag(connection, name)


async def catch_up() -> None:
    """One at a time, so that the end of an outage does not take every worker from the games."""
    while lag := _next_lag():
        connection = lag.connection
        if connection in _due and _standing(connection, lag.name) == lag.held:
            await _due[connection][0].catch_up(lag.name)


def _next_lag() -> Lag | None:
    ripe = time.monotonic() - GRACE_SECONDS
    if _lost and _lost[0].found_at <= ripe:
        return _lost.popleft()
    return _stale.pop(next(iter(_stale))) if _stale and not admission.is_crowded() else None
