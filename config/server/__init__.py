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
from games.sockets.base import CLOSE_CODE_COME_BACK

# After a restart every page comes back at once, and has to wait its turn.
BACKLOG = 2048
HANDSHAKE_SECONDS = 20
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
        # Games must end on time even if nobody comes back after a restart.
        twisted_loop.call_soon(periodic.start)

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        await super().handle_reply(protocol, message)
        if isinstance(protocol, CappedRequest) and message.get("more_body"):
            await protocol.wait_for_reader()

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
