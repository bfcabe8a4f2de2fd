"""A socket follows one topic, such as a room or an inbox. Each kind of topic is a subclass.

`hub.py` calls the class methods for many sockets of one language at once, on a thread. They answer
with `say`, `close` and `refuse`. It is plain ASGI, because Channels' consumers would each have a
subscription to Redis, and would visit one shared thread for every message.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import parse_cookie
from prometheus_client import Gauge

from accounts.players import visitors_in
from common import threads
from common.wording import language_asked_for
from games.live.broadcast import encode
from games.ops import conflicts, metrics, outage
from games.refusals import Refusal

logger = logging.getLogger(__name__)

S = TypeVar("S", bound="Socket")

COME_BACK = 4503


class Socket:
    gauge: ClassVar[Gauge]
    pool: ClassVar[threads.Pool] = threads.PAGES
    # How many topics `read` is given together.
    topics_at_once = 1
    # The least time between two readings of a topic.
    rest_seconds = 0.0
    # How often its version is checked, and how often it says that it is alive.
    check_seconds: float
    alive_seconds: float
    # How long its session is believed. Signing out also closes it at once, unless that is lost.
    trust_seconds = 60.0

    # Set by the hub, before `admit`. A visitor who has no player has 0.
    player_id = 0
    user_id: str | None = None
    browser: str | None = None
    trusted_at = 0.0
    # Set by `admit`. `broadcast.dismiss` names a socket by its role, or by its player.
    topic = ""
    role = ""
    # Stands for all that it has been told. None until its first reading.
    version: object = None
    # Its player's time may be running, so it is read before others.
    is_urgent = False
    is_behind = False
    has_joined = False
    has_lapsed = False
    close_code: int | None = None

    def __init__(self, scope: Any, send: Any) -> None:
        self.scope, self._send = scope, send
        self.options = dict(parse_qsl(scope["query_string"].decode("latin-1"), True))
        cookies = parse_cookie(self.header(b"cookie"))
        self.session_key = cookies.get(settings.SESSION_COOKIE_NAME)
        # Whatever is said to it is worded with this active. A page names its own.
        chosen = self.options.get("lang") or cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
        self.language = language_asked_for(self.header(b"accept-language"), chosen)
        # Done once it has been sent its first reading, or closed.
        self.entry: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._outbox: deque[dict[str, Any]] = deque()

    def header(self, name: bytes) -> str:
        value: bytes = dict(self.scope["headers"]).get(name, b"")
        return value.decode("latin-1")

    @property
    def is_in_doubt(self) -> bool:
        """Whether its session may have ended unannounced."""
        is_old = time.monotonic() - self.trusted_at > self.trust_seconds
        return is_old or outage.redis_has_failed_since(self.trusted_at)

    # What each kind provides

    @classmethod
    def admit(cls, sockets: Sequence[Self]) -> None:
        """Give each its `topic`, or `refuse` it."""
        raise NotImplementedError

    @classmethod
    def read(cls, sockets: Sequence[Self]) -> None:
        """Say to each whatever it has not been told."""
        raise NotImplementedError

    @classmethod
    def versions(cls, sockets: Sequence[Self]) -> Mapping[Self, object]:
        """What each one's `version` should be. One that is left out is read at every check."""
        return {}

    @classmethod
    def depart(cls, sockets: Sequence[Self]) -> None:
        """These have closed."""

    async def hear(self, message: bytes) -> None:
        """A frame from the client."""

    def say_alive(self) -> None:
        self.say({"type": "alive"})

    def say_queued(self) -> None:
        """A page that heard nothing would hang up, and lose its place."""
        self.say({"type": "queued"})

    def dismiss(self) -> None:
        """Its next socket is admitted afresh, as whoever the browser now is, or is told why not."""
        self.close(COME_BACK)

    # Answers, from any thread

    def say(self, frame: Mapping[str, object] | str) -> None:
        if self.close_code is None:
            text = frame if isinstance(frame, str) else encode(frame)
            self._outbox.append({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        if self.close_code is None:
            self.close_code = code
            self._outbox.append({"type": "websocket.close", "code": code})

    def refuse(self, error: Exception) -> None:
        refusal = refusal_for(error)
        self.say(error_frame(refusal))
        self.close(4000 + refusal.status)

    async def flush(self) -> None:
        if self.has_lapsed:
            self.close(COME_BACK)
        while self._outbox:
            await self._send(self._outbox.popleft())


def trusted(sockets: Sequence[S]) -> list[S]:
    """It blocks. The rest have signed in or out since they opened, and are marked as lapsed."""
    if doubted := [socket for socket in sockets if socket.is_in_doubt]:
        now, visitors = time.monotonic(), visitors_in({one.session_key for one in doubted})
        for socket in doubted:
            visitor, socket.trusted_at = visitors.get(socket.session_key), now
            socket.has_lapsed = visitor is None or visitor.player_id != socket.player_id
    return [socket for socket in sockets if not socket.has_lapsed]


def refusal_for(error: Exception) -> Refusal:
    """What a socket's client is told. An error that nothing expected is logged."""
    refusal = error if isinstance(error, Refusal) else conflicts.refusal_for(error)
    if refusal is None:
        logger.error("A socket's request failed", exc_info=error)
        refusal = outage.refusal_for(error)
    return refusal


def error_frame(refusal: Refusal) -> dict[str, object]:
    """Each one is counted."""
    metrics.refusals.labels(refusal.code).inc()
    return {"type": "error", "error": refusal.as_json()}
