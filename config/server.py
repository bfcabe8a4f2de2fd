"""Daphne, with bounds on what a client can make it hold, and a graceful stop.

Importing Daphne installs Twisted's reactor, so only `wordgame serve` imports this.
"""

import asyncio
import json
import os
import threading
import time
from collections.abc import Callable
from io import BytesIO
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from games.consumers import CLOSE_CODE_COME_BACK
from games.refusals import Refusal

# Closing at once on a client that is still sending would lose it the answer.
LINGER_SECONDS = 2
MOST_WAITING_FRAMES = 16
# Under the ten seconds that Docker waits before it kills a process.
DRAIN_SECONDS = 8
EXIT_SECONDS = 9.5
POLL_SECONDS = 0.05


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Daphne's own request keeps a body of any size before the site can refuse it."""

    _size = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._refuse_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        self._refuse_if_over(self._size)
        if not self._refused:
            self.content.write(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._refused or self.server.drained:
            self.transport.loseConnection()
            return
        if self.server.stopping:
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(*request_line)

    def _refuse_if_over(self, size: int) -> None:
        if self._refused or size <= settings.MAX_BODY_BYTES:
            return
        self._refused = True
        body = json.dumps({"error": Refusal("too_large").as_json()})
        self.transport.write(
            "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        asyncio.get_event_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)


class CappedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: object) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = CappedRequest
        return channel


class PacedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading a client whose frames are piling up, or who is not reading ours."""

    _paused = False
    _unsent_frames = False

    def onOpen(self) -> None:
        super().onOpen()
        # Twisted tells the producer when its outgoing buffer fills, and when it has drained.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unsent_frames = True

    def resumeProducing(self) -> None:
        self._unsent_frames = False

    stopProducing = resumeProducing

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        super().onMessage(payload, is_binary)
        if not self._paused and self._is_behind():
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_clear()

    def serverSend(self, content: bytes | str, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN:  # It raises on a socket that has begun to close.
            super().serverSend(content, binary)

    def _is_behind(self) -> bool:
        waiting: int = self.application_queue.qsize()
        return self._unsent_frames or waiting >= MOST_WAITING_FRAMES

    def _resume_when_clear(self) -> None:
        if self.state == self.STATE_OPEN and self._is_behind():
            asyncio.get_event_loop().call_later(POLL_SECONDS, self._resume_when_clear)
        else:
            self._paused = False
            self.transport.resumeProducing()


class GameServer(Server):  # type: ignore[misc]
    stopping = False
    # A request begun after this would leave its thread waiting on a loop that has stopped.
    drained = False

    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            # A frame a little over its limit gets an explanation; one past this ends the socket.
            websocket_max_message_size=settings.MAX_BODY_BYTES,
            websocket_max_frame_size=settings.MAX_BODY_BYTES,
            ready_callable=ready,
        )

    def listen_success(self, port: Any) -> None:
        self._port = port
        port.factory = CappedFactory(self)
        port.factory.doStart()
        self.ws_factory.protocol = PacedSocket

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM or SIGINT, and by itself would cancel work in hand."""
        last_resort = threading.Timer(EXIT_SECONDS, os._exit, [1])  # Python waits for its threads.
        last_resort.daemon = True
        last_resort.start()
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.stopping = True
        self._port.stopListening()
        deadline = time.monotonic() + DRAIN_SECONDS
        while self._running() and time.monotonic() < deadline:
            for protocol in list(self.connections):
                if isinstance(protocol, PacedSocket) and protocol.state == protocol.STATE_OPEN:
                    protocol.sendClose(CLOSE_CODE_COME_BACK)
            await asyncio.sleep(POLL_SECONDS)
        self.drained = True
        for task in self._running():
            task.cancel()
        await asyncio.sleep(POLL_SECONDS)  # For the last answers to leave.

    def _running(self) -> list[asyncio.Task[None]]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]
