"""A game's page, as the server meets it. The rules are those of `static/js/room/connection.js`."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.load.clients import get, open_socket, post

TICK_SECONDS = 2.5
SILENCE_SECONDS = 10
ANSWER_SECONDS = 5
REQUEST_SECONDS, SLOW_REPLY_SECONDS = 8, 30
RESTART_SECONDS = 90
QUEUE_SECONDS = 300
TIMED_POLL_SECONDS, RESTART_POLL_SECONDS = 10, 30
RETRY_WAITS = (0.5, 1.5)
OPENED_AT_ONCE = 20
FAILURES = (OSError, TimeoutError, WebSocketException)

# What all pages did and met: pings, fetches, drops, hang-ups, and refusals that a player would see.
tally: Counter[str] = Counter()


class Page:
    def __init__(self, server: Any, code: str, cookie: str) -> None:
        self.server, self.code, self.cookie = server, code, cookie
        self.view: dict[str, Any] = {}
        # Set while a socket has been let in.
        self.line: ClientConnection | None = None
        self._news = asyncio.Event()
        self.is_timed = False
        self._failures = 0
        self._trusts_sockets = self._is_polling = self._is_opening = self._is_queued = False
        self._server_back_by = 0.0
        self._clock_watch: asyncio.Task[None] | None = None
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def _is_restarting(self) -> bool:
        return self._is_queued or time.monotonic() < self._server_back_by

    async def open(self) -> None:
        self._tasks.append(asyncio.create_task(self._stay_connected()))
        await self.until_live()

    async def until_live(self) -> None:
        await self.until(lambda: self.line)

    async def hears_of(self, version: int) -> None:
        await self.until(lambda: self.view["version"] >= version)

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            self._news.clear()
            await self._news.wait()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _stay_connected(self) -> None:
        while True:
            self._is_opening = True
            try:
                await self._listen()
            except TimeoutError:
                tally["hang-ups"] += 1
                self._trusts_sockets = False
            except FAILURES:
                tally["drops"] += bool(self.line)
            was_live, self.line, self._is_opening = self.line, None, False
            if was_live and was_live.close_code == 4503:
                self._server_back_by = time.monotonic() + RESTART_SECONDS
            if was_live and self.is_timed:
                self._clock_watch = asyncio.create_task(self._watch_the_clock())
            self._failures += 1
            is_worth_trying = not self._is_restarting or self._failures % 4 == 0
            if not self._trusts_sockets or (is_worth_trying and not was_live):
                self._tasks = [task for task in self._tasks if not task.done()]
                if len(self._tasks) == 1:
                    self._tasks.append(asyncio.create_task(self._poll()))
            most = (TICK_SECONDS if self.is_timed else 6) if self._trusts_sockets else 15
            await asyncio.sleep(random.uniform(0.25, min(most, 4 * 1.5 ** (self._failures - 1))))

    async def _listen(self) -> None:
        path = f"games/{self.code}?watch&chat_since="
        line = await open_socket(self.server.url, path, self.cookie, RESTART_SECONDS)
        try:
            while True:
                try:
                    async with asyncio.timeout(SILENCE_SECONDS + random.uniform(0, TICK_SECONDS)):
                        text = await line.recv()
                except TimeoutError:
                    if self.line:
                        tally["pings"] += 1
                        await line.send('{"type": "ping"}')
                    text = await asyncio.wait_for(line.recv(), ANSWER_SECONDS)
                if json.loads(text)["type"] == "queued":
                    self._is_queued = True
                    text = await asyncio.wait_for(line.recv(), QUEUE_SECONDS)
                    self._is_queued = False
                self._hear(json.loads(text), line)
        finally:
            self._is_queued = False
            line.transport.abort()

    def _hear(self, frame: dict[str, Any], line: ClientConnection) -> None:
        tally["refusals"] += frame["type"] == "error"
        if frame["type"] == "state":
            self.line, self._failures = line, 0
            self._trusts_sockets, self._is_polling = True, False
            self._show(frame["view"])

    def _show(self, view: dict[str, Any]) -> None:
        if view["version"] >= self.view.get("version", 0):
            self.view = view
        self._news.set()

    async def _poll(self) -> None:
        await self.fetch()
        while not self.line and (self._is_polling or not self._trusts_sockets):
            await asyncio.sleep(TICK_SECONDS)
            if not (self.line or (self._trusts_sockets and self._is_opening)):
                await self.fetch()

    async def _watch_the_clock(self) -> None:
        """What a timed game's page does until its socket is back."""
        while True:
            await asyncio.sleep(RESTART_POLL_SECONDS if self._is_restarting else TIMED_POLL_SECONDS)
            if self.line:
                return
            if not self.view["your_turn"]:
                await self.fetch()

    async def fetch(self) -> None:
        tally["fetches"] += 1
        self._is_polling = await self._over_http(None)

    async def _over_http(self, command: object) -> bool:
        """Whether it was answered."""
        port, path = self.server.port, f"/api/games/{self.code}"
        patience = SLOW_REPLY_SECONDS if self._is_restarting else REQUEST_SECONDS
        with suppress(*FAILURES, ValueError):
            async with asyncio.timeout(patience):
                if command:
                    reply = await post(port, f"{path}/commands", command, self.cookie)
                else:
                    reply = await get(port, path, self.cookie)
            if reply.status == 200:
                self._show(json.loads(reply.body))
            tally["refusals"] += 400 <= reply.status < 500
            return 200 <= reply.status < 500
        return False

    async def send(self, command: dict[str, object]) -> None:
        """A guess, until it is answered or the player is told that it cannot be."""
        waits = iter(RETRY_WAITS)
        while not await (self._ask(command) if self.line else self._over_http(command)):
            wait = next(waits, TICK_SECONDS if self._is_restarting else 0)
            if not wait:
                tally["refusals"] += 1
                return
            await asyncio.sleep(wait)

    async def _ask(self, command: dict[str, object]) -> bool:
        assert self.line
        with suppress(*FAILURES):
            async with asyncio.timeout(ANSWER_SECONDS):
                await self.line.send(json.dumps(command))
                await self.until(lambda: len(self.view["you"]["guesses"]) == command["number"])
            return True
        return False


async def open_pages(pages: Sequence[Page]) -> None:
    waiting = iter(pages)

    async def one_by_one() -> None:
        for page in waiting:
            await asyncio.wait_for(page.open(), RESTART_SECONDS)

    await asyncio.gather(*(one_by_one() for _ in range(OPENED_AT_ONCE)))
