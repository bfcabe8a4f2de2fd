"""Daphne, with bounds on what a client can make it hold, and a graceful stop.

Importing Daphne installs Twisted's reactor, so only `wordgame serve` imports this.
"""

import asyncio
import os
import threading
import time
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from twisted.internet.defer import Deferred

from config import periodic
from config.server.requests import CappedFactory, CappedRequest
from config.server.sockets import POLL_SECONDS, PacedSocket
from games.sockets import timekeeper
from games.sockets.base import CLOSE_CODE_COME_BACK

# After a restart every page comes back at once, and has to wait its turn.
BACKLOG = 16384
ACCEPTED_AT_ONCE = 10
HANDSHAKE_SECONDS = 20
# The protocol's own ping, which a browser answers by itself, finds the clients that have gone.
PING_SECONDS = 35
PONG_SECONDS = 15
CLOSE_SECONDS = 5
# Daphne tidies up by looking at every connection. It is allowed this many a second.
CHECKED_A_SECOND = 2000
# Under the ten seconds that Docker waits before it kills a process.
DRAIN_SECONDS = 8
EXIT_SECONDS = 9.5


class GameServer(Server):  # type: ignore[misc]
    stopping = False
    # A request begun after this would leave its thread waiting on a loop that has stopped.
    drained = False

    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            websocket_handshake_timeout=HANDSHAKE_SECONDS,
            websocket_connect_timeout=HANDSHAKE_SECONDS,
            # A frame a little over its limit gets an explanation; one past this ends the socket.
            websocket_max_message_size=settings.MAX_BODY_BYTES,
            websocket_max_frame_size=settings.MAX_BODY_BYTES,
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
            ready_callable=ready,
        )

    def listen_success(self, port: Any) -> None:
        self._port = port
        port.factory = CappedFactory(self)
        port.factory.doStart()
        _accept_a_few_at_once(port)
        self.ws_factory.protocol = PacedSocket.with_options_of(self.ws_factory)
        # Games must end on time even if nobody comes back after a restart.
        twisted_loop.call_soon(periodic.start)

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        await super().handle_reply(protocol, message)
        if isinstance(protocol, CappedRequest) and message.get("more_body"):
            await protocol.wait_for_reader()

    def application_checker(self) -> None:
        pause = len(self.connections) // CHECKED_A_SECOND
        twisted_loop.call_later(pause, super().application_checker)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM or SIGINT, and by itself would cancel work in hand."""
        last_resort = threading.Timer(EXIT_SECONDS, os._exit, [1])  # Python waits for its threads.
        last_resort.daemon = True
        last_resort.start()
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.stopping = True
        timekeeper.retire()
        self._port.stopListening()
        deadline = time.monotonic() + DRAIN_SECONDS
        while self._running() and time.monotonic() < deadline:
            for protocol in list(self.connections):
                if isinstance(protocol, PacedSocket) and protocol.state == protocol.STATE_OPEN:
                    # In a crowd, the usual second would be up before the code had been written.
                    protocol.closeHandshakeTimeout = CLOSE_SECONDS
                    protocol.sendClose(CLOSE_CODE_COME_BACK)
            await asyncio.sleep(POLL_SECONDS)
        self.drained = True
        for task in self._running():
            task.cancel()
        await periodic.stop()
        await asyncio.sleep(POLL_SECONDS)  # For the last answers to leave.

    def _running(self) -> list[asyncio.Task[None]]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]


def _accept_a_few_at_once(port: Any) -> None:
    """Twisted takes more the more are waiting, until one turn of the event loop lasts seconds."""
    accept = port.doRead

    def accept_a_few() -> None:
        port.numberAccepts = ACCEPTED_AT_ONCE
        accept()

    port.doRead = accept_a_few
