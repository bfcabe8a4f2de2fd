"""A game's page, as the server meets it.

The rules are those of `static/js/lib/socket.js` and `static/js/room/connection.js`, for a page that
is in view and that nobody touches except to send a guess.
"""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from benchmarks.load.clients import get, open_socket, post

COME_BACK = 4503
URGENT_WAIT, FIRST_WAIT, LONGEST_WAIT = 1, 4, 15
URGENT_OPENING_SECONDS, OPENING_SECONDS, QUEUE_SECONDS = 3, 60, 300
ALIVE_SECONDS, URGENT_LATE_SECONDS, LATE_SECONDS = 8, 4, 10
REST_SECONDS, RESTART_REST_SECONDS = 10, 30
TICK_SECONDS = 2.5
ANSWER_SECONDS, REQUEST_SECONDS, SLOW_REPLY_SECONDS = 5, 8, 30
RESEND_WAIT, LONGEST_RESEND_WAIT = 0.75, 6
# A page never stops sending a guess, but a benchmark must end.
MOST_TRIES = 40
OPENED_AT_ONCE = 20
FAILURES = (OSError, TimeoutError, WebSocketException)

# What all pages did and met: fetches, drops, hang-ups, and refusals that a player would see.
tally: Counter[str] = Counter()


class Page:
    def __init__(self, server: Any, code: str, cookie: str) -> None:
        self.server, self.code, self.cookie = server, code, cookie
        self.view: dict[str, Any] = {}
        # Set while a socket has been let in.
        self.line: ClientConnection | None = None
        self._news = asyncio.Event()
        self._next_view: asyncio.Future[dict[str, Any]] | None = None
        # Makes it urgent before its view has a clock.
        self.is_timed = False
        self._failures = 0
        self._is_returning = self._said_goodbye = False
        # As `outage.js` has it: "", "down" or "silent".
        self._outage = ""
        self._connect_at = self._poll_at = 0.0
        self._hurry = asyncio.Event()
        self._patience: asyncio.Timeout
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @property
    def _is_urgent(self) -> bool:
        is_open = self.view.get("status") in {"choosing", "playing"}
        return self.is_timed or bool(is_open and self.view["time_control"])

    def _start(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """Unless it is under way."""
        if (task := self._tasks.get(work.__name__)) is None or task.done():
            self._tasks[work.__name__] = asyncio.create_task(work())

    async def open(self) -> None:
        self._start(self._stay_connected)
        await self.until_live()

    async def until_live(self) -> None:
        await self.until(lambda: self.line)

    async def hears_of(self, version: int) -> None:
        await self.until(lambda: self.view["version"] >= version)

    async def next_view(self) -> dict[str, Any]:
        """By the time that `until` returns, a busy client may have read a later one."""
        self._next_view = asyncio.get_running_loop().create_future()
        return await self._next_view

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            self._news.clear()
            await self._news.wait()

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _stay_connected(self) -> None:
        while True:
            code = await self._listen()
            was_live, self.line = bool(self.line), None
            self._news.set()
            tally["drops" if code else "hang-ups"] += was_live or not code
            self._on_close(code, was_live=was_live)
            self._failures += not was_live
            is_restart = was_live and code == COME_BACK
            longest = min(LONGEST_WAIT, FIRST_WAIT << self._failures)
            if self._is_urgent and (self._is_returning or self._failures < 3):
                longest = URGENT_WAIT
            elif is_restart:
                longest = LONGEST_WAIT
            if self._is_urgent or not self._is_returning:
                self._start(self._keep_polling)
            self._hurry.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(random.uniform(URGENT_WAIT / 2, longest)):
                    await self._hurry.wait()
            await asyncio.sleep(self._connect_at - time.monotonic())

    async def _listen(self) -> int | None:
        """The code with which the socket closed, or None if the page gave it up."""
        path = f"games/{self.code}?watch&chat_since="
        path += "&urgent" if self._is_urgent and self._is_returning else ""
        seconds = QUEUE_SECONDS if self._is_returning and not self._is_urgent else OPENING_SECONDS
        if self._is_urgent and not self._is_returning:
            seconds = min(seconds, URGENT_OPENING_SECONDS * (self._failures + 1))
        self._patience, line = asyncio.timeout(seconds), None
        try:
            async with self._patience:
                line = await open_socket(self.server.url, path, self.cookie, QUEUE_SECONDS)
                while True:
                    self._hear(json.loads(await line.recv()), line)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else 1006
        except FAILURES:
            return None if self._patience.expired() else 1006
        finally:
            if line:
                line.transport.abort()

    def _hang_up_in(self, seconds: float) -> None:
        if not self._patience.expired():
            self._patience.reschedule(asyncio.get_running_loop().time() + seconds)

    def _hear(self, frame: dict[str, Any], line: ClientConnection) -> None:
        self._note_answer(is_down=frame.get("error", {}).get("code") == "unavailable")
        if frame["type"] == "queued":
            self._is_returning, self._poll_at = True, time.monotonic() + RESTART_REST_SECONDS
            self._hang_up_in(QUEUE_SECONDS)
        elif frame["type"] == "error":
            tally["refusals"] += 1
            if not self.line:
                self._connect_at = time.monotonic() + frame["error"].get("retry_after", 0)
        elif frame["type"] == "state":
            self.line, self._is_returning, self._failures = line, False, 0
            self._show(frame["view"])
        if self.line:
            late = URGENT_LATE_SECONDS if self._is_urgent else LATE_SECONDS
            self._hang_up_in(ALIVE_SECONDS + late)

    def _on_close(self, code: int | None, *, was_live: bool) -> None:
        if code and self._said_goodbye and not was_live:
            self._outage = "down"
        self._said_goodbye |= code == COME_BACK
        if code is None or 4400 <= code < 4500:
            self._is_returning = False
            self._start(self.fetch)
        elif was_live:
            self._is_returning = True
            self._poll_at = time.monotonic() + (RESTART_REST_SECONDS if code == COME_BACK else 0)
        else:
            if self._failures and not self._outage:
                self._is_returning = False
            self._poll_if_due()

    def _note_answer(self, *, is_down: bool) -> None:
        self._said_goodbye, self._outage = False, "down" if is_down else ""

    def _show(self, view: dict[str, Any]) -> None:
        if view["version"] >= self.view.get("version", 0):
            self.view = view
            if self._next_view and not self._next_view.done():
                self._next_view.set_result(view)
        self._news.set()

    async def _keep_polling(self) -> None:
        await asyncio.sleep(random.uniform(0, TICK_SECONDS))
        while not self.line:
            if self._is_urgent or not self._is_returning:
                self._poll_if_due()
            await asyncio.sleep(TICK_SECONDS)

    def _poll_if_due(self) -> None:
        if not self._is_returning or time.monotonic() >= self._poll_at:
            self._poll_at = time.monotonic() + REST_SECONDS
            self._start(self.fetch)

    async def fetch(self) -> None:
        tally["fetches"] += 1
        await self._over_http(None)

    async def _over_http(self, command: object) -> bool:
        """Whether it was answered."""
        port, path = self.server.port, f"/api/games/{self.code}"
        patience = SLOW_REPLY_SECONDS if self._is_returning else REQUEST_SECONDS
        with suppress(*FAILURES, ValueError):
            async with asyncio.timeout(ANSWER_SECONDS if self._is_urgent else patience):
                if command:
                    reply = await post(port, f"{path}/commands", command, self.cookie)
                else:
                    reply = await get(port, path, self.cookie)
            if reply.status == 200:
                self._show(json.loads(reply.body))
            if reply.status:
                self._note_answer(is_down=reply.status == 503)
                tally["refusals"] += 400 <= reply.status < 500
                return reply.status < 500
        self._outage = "down" if self._said_goodbye else "silent"
        return False

    async def send(self, command: dict[str, object]) -> None:
        """A guess, which `static/js/room/sender.js` sends until it is answered."""
        for tries in range(MOST_TRIES):
            if await (self._ask(command) if self.line else self._over_http(command)):
                self._hurry.set()
                return
            wait = min(LONGEST_RESEND_WAIT, RESEND_WAIT * 2 ** (0 if self._is_urgent else tries))
            await asyncio.sleep(random.uniform(wait, 2 * wait))
        tally["refusals"] += 1

    async def _ask(self, command: dict[str, object]) -> bool:
        line = self.line
        assert line

        def is_made() -> bool:
            return len(self.view["you"]["guesses"]) == command["number"]

        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await line.send(json.dumps(command))
                await self.until(lambda: is_made() or self.line is not line)
        except TimeoutError:
            if self.line is line:
                self._hang_up_in(0)
        except FAILURES:
            pass
        return is_made()


async def open_pages(pages: Sequence[Page]) -> None:
    waiting = iter(pages)

    async def one_by_one() -> None:
        for page in waiting:
            await asyncio.wait_for(page.open(), QUEUE_SECONDS)

    await asyncio.gather(*(one_by_one() for _ in range(OPENED_AT_ONCE)))
