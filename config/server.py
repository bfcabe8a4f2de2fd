"""Daphne, with bounds on what a client can make it hold, and a graceful stop.

Daphne has no option or documented hook for either, so this subclasses its server and protocols.
Importing it installs Twisted's reactor, so only `wordgame serve` imports this module.
"""

import asyncio
import gc
import json
import math
import os
import re
import threading
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import quoteStringArgument
from twisted.web.http import HTTPChannel

from config import periodic
from games.deadlines import LONGEST_HOLD
from games.live import downtime
from games.live.batch_queue import IDLE, ROUTINE, URGENT, BatchQueue
from games.refusals import Refusal
from games.sockets.base import COME_BACK

# After a restart every page comes back at once, and has to wait its turn.
BACKLOG = 16384
HANDSHAKES_AT_ONCE, CROWD_PAUSE_SECONDS = 8, 0.01
HANDSHAKE_SECONDS = 20
# The protocol's own ping, which a browser answers by itself, finds the clients that have gone.
PING_SECONDS = 35
PONG_SECONDS = 15
# In a crowd, the usual second would be up before a close code had been written.
CLOSE_SECONDS = 5
# Closing at once on a client that is still sending would lose it the answer.
LINGER_SECONDS = 2
# The request lines whose bodies may be as large as MAX_LIST_BYTES. An operator's notice is one.
BRINGS_A_LIST = re.compile(
    rb"POST /(api/lists/read|api/(quizzes|races)|quiz/new|(list|admin/hosting)/[^ ?]+)[ ?]"
)
MOST_WAITING_FRAMES = 16
# Sent to a client since it last kept up. Its next socket starts from a whole view.
MOST_UNREAD_BYTES = 2**20
# For a client to take the rest of a large reply, which waits in memory until then.
UNREAD_SECONDS = 75
POLL_SECONDS = 0.05
# Under the ten seconds that Docker waits before it kills a process.
DRAIN_SECONDS = 8
EXIT_SECONDS = 9.5


class GameServer(Server):  # type: ignore[misc]
    stopping = False
    drained = False

    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        def start() -> None:
            # Games must end on time even if nobody comes back after a restart.
            asyncio.get_event_loop().call_soon(periodic.start)
            ready()

        interface = quoteStringArgument(host)  # type: ignore[no-untyped-call]
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
            websocket_handshake_timeout=HANDSHAKE_SECONDS,
            websocket_connect_timeout=HANDSHAKE_SECONDS,
            # A frame a little over its limit gets an explanation; one past this ends the socket.
            websocket_max_message_size=settings.MAX_BODY_BYTES,
            websocket_max_frame_size=settings.MAX_BODY_BYTES,
            # Daphne would ping hundreds in one go, while every move waited. Autobahn spreads them.
            ping_interval=math.inf,
            ping_timeout=PONG_SECONDS,
            # A move that came in time must keep its place, even if its page has tired of waiting.
            application_close_timeout=LONGEST_HOLD.total_seconds(),
            ready_callable=start,
        )

    def listen_success(self, port: Any) -> None:
        """The first moment at which Daphne's factories exist."""
        self._port = port
        port.factory = CappedFactory(self)
        port.factory.doStart()
        self.ws_factory.protocol = PacedSocket
        # The application judges origins. Left out, this option would be reset.
        self.ws_factory.setProtocolOptions(
            closeHandshakeTimeout=CLOSE_SECONDS, autoPingInterval=PING_SECONDS, allowNullOrigin=True
        )

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM or SIGINT, and by itself would cancel work in hand."""
        last_resort = threading.Timer(EXIT_SECONDS, os._exit, [1])  # Python waits for its threads.
        last_resort.daemon = True
        last_resort.start()
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.stopping = True
        downtime.retire()
        self._port.stopListening()
        deadline = time.monotonic() + DRAIN_SECONDS
        while self._running() and time.monotonic() < deadline:
            for protocol in list(self.connections):
                if isinstance(protocol, PacedSocket) and protocol.state == protocol.STATE_OPEN:
                    protocol.sendClose(COME_BACK)
            await asyncio.sleep(POLL_SECONDS)
        self.drained = True
        for task in self._running():
            task.cancel()
        await periodic.stop()
        gc.freeze()  # Or Python would spend seconds collecting the sockets as it exits.
        await asyncio.sleep(POLL_SECONDS)  # For the last answers to leave.

    def _running(self) -> list[asyncio.Task[None]]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]


class CappedChannel(HTTPChannel):
    """Answers a request that is too large. A proxy takes a server that hangs up for a dead one."""

    has_refused = False
    unread: asyncio.TimerHandle | None = None
    brings_a_list = False
    _head_bytes = 0

    def pauseProducing(self) -> None:
        """Twisted calls this when a reply has to wait, and may keep that reply for ever."""
        super().pauseProducing()  # type: ignore[no-untyped-call]
        transport: Any = self.transport
        loop = asyncio.get_event_loop()
        self.unread = self.unread or loop.call_later(UNREAD_SECONDS, transport.abortConnection)

    def resumeProducing(self) -> None:
        if self.unread:
            self.unread.cancel()
        self.unread = None
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        if not self.has_refused:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:
        if not self._head_bytes:  # Twisted tells a request its path only after its body.
            self.brings_a_list = bool(BRINGS_A_LIST.match(line))
        self._head_bytes = self._head_bytes + len(line) if line else 0
        if self._head_bytes > self.totalHeadersSize:
            self.lineLengthExceeded(line)
        if not self.has_refused:
            super().lineReceived(line)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        self.refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def refuse(self, status: HTTPStatus) -> None:
        if self.has_refused:
            return
        self.has_refused = True
        transport: Any = self.transport
        body = json.dumps({"error": Refusal("too_large").as_json()})
        transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        asyncio.get_event_loop().call_later(LINGER_SECONDS, transport.abortConnection)


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Daphne's own request keeps a body of any size."""

    _body_bytes = 0

    def __init__(self, *args: Any) -> None:
        # Django reads the form. Twisted would too, and would hang up on one that it cannot.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._refuse_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._body_bytes += len(data)
        self._refuse_if_over(self._body_bytes)
        if not self.channel.has_refused:
            self.content.write(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.channel.has_refused:
            return
        if self.channel.unread:  # It asks for more before it has read the last reply.
            self.channel.loseConnection()
            return
        if self.server.drained:  # Its thread could be left waiting on a loop that has stopped.
            self.transport.loseConnection()
            return
        if self.server.stopping:  # Or a proxy would go on using the connection until it broke.
            self.setHeader(b"Connection", b"close")
        self.requestHeaders.removeHeader(b"daphne-root-path")  # Daphne fails on one outside ASCII.
        if self.getHeader(b"upgrade"):
            self.upgrade = partial(super().requestReceived, *request_line)
            cookie = self.getHeader(b"cookie") or b""
            rank = URGENT if b"urgent" in request_line[1] else ROUTINE
            _handshakes.add(self, rank if settings.SESSION_COOKIE_NAME.encode() in cookie else IDLE)
        else:
            super().requestReceived(*request_line)

    def connectionLost(self, reason: object) -> None:
        _handshakes.discard(self)
        super().connectionLost(reason)

    def handle_exception(self, exception: Exception) -> None:
        try:
            super().handle_exception(exception)
        except ValueError:
            # The reply has begun. Left to escape, this stops Daphne's own tidying for good.
            self.transport.abortConnection()

    def _refuse_if_over(self, size: int) -> None:
        most = settings.MAX_LIST_BYTES if self.channel.brings_a_list else settings.MAX_BODY_BYTES
        if size > most:
            self.channel.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


async def _shake_hands(requests: list[CappedRequest]) -> None:
    """A few in each turn of the event loop, or a crowd's would hold up every move for seconds."""
    for request in requests:
        request.upgrade()
    # In a crowd, those that are already in need their share of the processor too.
    await asyncio.sleep(CROWD_PAUSE_SECONDS if len(requests) == HANDSHAKES_AT_ONCE else 0)


_handshakes = BatchQueue(_shake_hands, HANDSHAKES_AT_ONCE)


class CappedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = CappedChannel

    def buildProtocol(self, address: object) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = CappedRequest
        return channel


class PacedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading a client whose frames are piling up, and drops one who does not read ours.

    Daphne would queue both without limit.
    """

    _paused = False
    _unsent_frames = False
    _unread_bytes = 0

    def onOpen(self) -> None:
        super().onOpen()
        # Twisted tells the producer when its outgoing buffer fills, and when it has drained.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unsent_frames = True

    def resumeProducing(self) -> None:
        self._unsent_frames, self._unread_bytes = False, 0

    stopProducing = resumeProducing

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        super().onMessage(payload, is_binary)
        if not self._paused and self._is_behind():
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_clear()

    def onMessageFrame(self, payload: list[bytes]) -> None:
        """Empty fragments count for nothing against the cap, and Autobahn would keep each."""
        super().onMessageFrame([piece for piece in payload if piece])

    def dropConnection(self, abort: bool = False) -> None:
        """Twisted would wait for ever for the client to read what is left."""
        super().dropConnection(abort)
        asyncio.get_event_loop().call_later(CLOSE_SECONDS, self.transport.abortConnection)

    def sendMessage(self, payload: bytes, is_binary: bool) -> None:
        """Autobahn's own would hold our messages to the cap that is meant for a client's."""
        if self.state == self.STATE_OPEN:
            self.sendPreparedMessage(self.factory.prepareMessage(payload, is_binary))

    def sendData(self, data: bytes, *args: Any) -> None:
        """Every frame leaves this way, even the pong that answers a client's own ping."""
        if self._unread_bytes > MOST_UNREAD_BYTES:
            self.transport.abortConnection()
            return
        self._unread_bytes += len(data) if self._unsent_frames else 0
        super().sendData(data, *args)

    def _is_behind(self) -> bool:
        waiting: int = self.application_queue.qsize()
        return self._unsent_frames or waiting >= MOST_WAITING_FRAMES

    def _resume_when_clear(self) -> None:
        if self.state == self.STATE_OPEN and self._is_behind():
            asyncio.get_event_loop().call_later(POLL_SECONDS, self._resume_when_clear)
        else:
            self._paused = False
            self.transport.resumeProducing()
