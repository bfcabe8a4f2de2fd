"""A player behind a proxy, whose next try after a failure may reach another server."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.load.clients import get, open_socket, post
from benchmarks.load.fixtures import Table

# The real page's waits, while a clock may be running.
POLL_SECONDS, OPENING_SECONDS, ANSWER_SECONDS, SILENCE_SECONDS = 2.5, 3, 5, 12
RETRY_SECONDS = 0.5
FAILURES = (OSError, WebSocketException)


class Roamer:
    """It stays with a server until that fails to answer. With only one, it is pinned."""

    def __init__(self, table: Table, seat: int, servers: Sequence[Any], *, polls: bool) -> None:
        self.code, self.cookie = table.code, table.cookies[seat]
        self.server, self._servers = servers[0], servers
        self.view: dict[str, Any] = {}
        self._line: ClientConnection | None = None
        self._is_refused = False
        self._news = asyncio.Event()
        self._following = asyncio.create_task(self._poll() if polls else self._listen())

    def close(self) -> None:
        self._following.cancel()

    async def until(self, holds: Callable[[dict[str, Any]], object]) -> None:
        while not (self.view and holds(self.view)):
            self._news.clear()
            await self._news.wait()

    async def guess(self, word: object, number: int) -> None:
        """Once it is this player's turn, and then again and again until it is taken."""

        def is_settled(view: dict[str, Any]) -> bool:
            return len(view["you"]["guesses"]) >= number or view["status"] != "playing"

        command = {"type": "guess", "word": word, "number": number}
        await self.until(lambda view: view["your_turn"] or is_settled(view))
        while not is_settled(self.view):
            if line := self._line:
                try:
                    async with asyncio.timeout(ANSWER_SECONDS):
                        self._is_refused = False
                        await line.send(json.dumps(command))
                        await self.until(lambda view: is_settled(view) or self._is_refused)
                except FAILURES:
                    line.transport.abort()
            else:
                await self._request(command)
            if not is_settled(self.view):
                await asyncio.sleep(RETRY_SECONDS)

    def _show(self, view: dict[str, Any]) -> None:
        if view["version"] >= self.view.get("version", 0):
            self.view = view

    def _give_up_on(self, server: Any) -> None:
        self.server = self._servers[(self._servers.index(server) + 1) % len(self._servers)]

    async def _request(self, command: object = None) -> None:
        server, path = self.server, f"/api/games/{self.code}"
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                if command:
                    reply = await post(server.port, f"{path}/commands", command, self.cookie)
                else:
                    reply = await get(server.port, f"{path}?polling", self.cookie)
        except FAILURES:
            self._give_up_on(server)
            return
        if reply.status == 200:
            self._show(json.loads(reply.body))
            self._news.set()

    async def _poll(self) -> None:
        while True:
            await self._request()
            await asyncio.sleep(POLL_SECONDS)

    async def _listen(self) -> None:
        while True:
            server, path = self.server, f"games/{self.code}?watch"
            with suppress(*FAILURES):
                await self._read(await open_socket(server.url, path, self.cookie, OPENING_SECONDS))
            self._give_up_on(server)
            await asyncio.sleep(RETRY_SECONDS)

    async def _read(self, line: ClientConnection) -> None:
        try:
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    frame = json.loads(await line.recv())
                self._is_refused |= frame["type"] == "error"
                if frame["type"] == "state":
                    self._line = line
                    self._show(frame["view"])
                self._news.set()
        finally:
            self._line = None
            line.transport.abort()
