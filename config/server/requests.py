"""Bounds on what an HTTP request can make the server hold.

Every request gets an answer. A proxy takes a server that just hangs up for a dead one, and keeps
everyone else away from it.
"""

import asyncio
import json
from http import HTTPStatus
from io import BytesIO
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from games.refusals import Refusal

# Closing at once on a client that is still sending would lose it the answer.
LINGER_SECONDS = 2
# A reply up to this size is handed over whole, so that a slow phone holds no place in a lane.
UNPACED_BYTES = 1024 * 1024
STALL_SECONDS = 30


class CappedChannel(HTTPChannel):
    has_refused = False

    def dataReceived(self, data: bytes) -> None:
        if not self.has_refused:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        self.refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large")

    def _respondToBadRequestAndDisconnect(self) -> None:
        if self._receivedHeaderSize > self.totalHeadersSize:
            self.refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large")
        else:
            self.refuse(HTTPStatus.BAD_REQUEST, "bad_request")

    def refuse(self, status: HTTPStatus, code: str) -> None:
        if self.has_refused:
            return
        self.has_refused = True
        transport: Any = self.transport
        body = json.dumps({"error": Refusal(code).as_json()})
        transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        asyncio.get_event_loop().call_later(LINGER_SECONDS, transport.abortConnection)


class CappedRequest(WebRequest):  # type: ignore[misc]
    """Daphne's own request keeps a body of any size, and any amount of a reply that is not read."""

    _size = 0
    _may_write: asyncio.Event | None = None

    def __init__(self, *args: Any) -> None:
        # Django reads the form. Twisted would too, and would hang up on one that it cannot.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._refuse_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        self._refuse_if_over(self._size)
        if not self.channel.has_refused:
            self.content.write(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.channel.has_refused:
            return
        if self.server.drained:
            self.transport.loseConnection()
            return
        if self.server.stopping:
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(*request_line)

    def _refuse_if_over(self, size: int) -> None:
        if size > settings.MAX_BODY_BYTES:
            self.channel.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large")

    def handle_exception(self, exception: Exception) -> None:
        # Daphne would start a second reply, and the error from that stops its own tidying for good.
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    async def wait_for_reader(self) -> None:
        """Between the parts of a long reply. A client that stops reading is hung up on."""
        if self.sentLength < UNPACED_BYTES or self.channel is None:
            return
        if self._may_write is None:
            self._may_write = asyncio.Event()
            self._may_write.set()
            # Twisted tells the producer when its outgoing buffer fills, and when it has drained.
            self.registerProducer(self, True)
        try:
            await asyncio.wait_for(self._may_write.wait(), STALL_SECONDS)
        except TimeoutError:
            self.transport.abortConnection()

    def pauseProducing(self) -> None:
        if self._may_write:
            self._may_write.clear()

    def resumeProducing(self) -> None:
        if self._may_write:
            self._may_write.set()

    stopProducing = resumeProducing

    def finish(self) -> None:
        if self._may_write:
            self.unregisterProducer()
        super().finish()


class CappedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = CappedChannel

    def buildProtocol(self, address: object) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = CappedRequest
        return channel
