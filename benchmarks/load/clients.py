"""The players' side: requests, and sockets that play a table's commands and time each move."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Coroutine, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

if TYPE_CHECKING:  # The greedy client has no Django.
    from benchmarks.load.fixtures import Table

T = TypeVar("T")

MOVE_TIMEOUT_SECONDS = 30
REQUEST_TIMEOUT_SECONDS = 120
OPENED_AT_ONCE = 10
TOKEN = "a" * 32

# Frames heard by all sockets, by type. A socket that the server closed counts as an error.
heard: Counter[str] = Counter()


def run_clients(main: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`, which cancels the tasks that are left only once, and then waits for ever.

    Python 3.11's `wait_for` swallows a cancellation that comes just as its result does.
    """

    async def cancel_the_rest() -> None:
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    with asyncio.Runner() as runner:
        try:
            return runner.run(main)
        finally:
            runner.run(cancel_the_rest())


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    # The session's cookie: the one that was set, or else the one that was sent.
    cookie: str


async def post(port: int, path: str, body: object, cookie: str = "") -> Reply:
    return await _request(port, f"POST {path}", json.dumps(body), cookie)


async def get(port: int, path: str, cookie: str) -> Reply:
    return await _request(port, f"GET {path}", "", cookie)


async def _request(port: int, what: str, text: str, cookie: str) -> Reply:
    """By hand, because a library's client would take much of the CPU that is being measured."""
    async with asyncio.timeout(REQUEST_TIMEOUT_SECONDS):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with closing(writer):
            writer.write(
                f"{what} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: csrftoken={TOKEN}; {cookie}\r\n"
                f"X-CSRFToken: {TOKEN}\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
            )
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
    session = re.search(r"sessionid=\w+", head.decode())
    return Reply(int(head[9:12] or 0), content, session[0] if session else cookie)


async def open_socket(url: str, path: str, cookie: str, seconds: float = 10) -> ClientConnection:
    return await connect(
        f"{url.replace('http', 'ws')}/ws/{path}",
        origin=Origin(url),
        additional_headers={"Cookie": cookie},
        ping_interval=None,
        proxy=None,
        open_timeout=seconds,
    )


class Client:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.version = 0
        self.status = ""
        self._news = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for text in self.connection:
            frame = json.loads(text)
            heard[frame["type"]] += 1
            if view := frame.get("view"):
                self.version, self.status = view["version"], view.get("status", "")
                self._news.set()
        heard["error"] += 1

    async def hears_of(self, version: int) -> None:
        async with asyncio.timeout(MOVE_TIMEOUT_SECONDS):
            while self.version < version:
                self._news.clear()
                await self._news.wait()

    async def close(self) -> None:
        self._listening.cancel()
        await self.connection.close()


class Pair:
    def __init__(self, table: "Table", clients: list[Client]) -> None:
        self.table, self.clients, self.moves = table, clients, 0

    @classmethod
    async def open(cls, url: str, table: "Table", *, bare: bool) -> Self:
        clients = []
        for seat_id, cookie in zip(table.seat_ids, table.cookies, strict=True):
            path = f"bare/{table.code}/{seat_id}" if bare else f"games/{table.code}"
            clients.append(Client(await open_socket(url, path, cookie)))
            await clients[-1].hears_of(1)
        return cls(table, clients)

    @property
    def is_done(self) -> bool:
        return self.moves == len(self.table.commands)

    async def move(self) -> float:
        """Seconds from sending the next command until the opponent has its result."""
        mover, opponent = self.clients[self.moves % 2], self.clients[1 - self.moves % 2]
        command = json.dumps(self.table.commands[self.moves])
        self.moves += 1
        start = time.perf_counter()
        await mover.connection.send(command)
        await opponent.hears_of(self.moves + 1)
        seconds = time.perf_counter() - start
        await mover.hears_of(self.moves + 1)
        return seconds


async def open_pairs(url: str, tables: Sequence["Table"], *, bare: bool = False) -> list[Pair]:
    pairs: list[Pair] = []
    for start in range(0, len(tables), OPENED_AT_ONCE):
        some = tables[start : start + OPENED_AT_ONCE]
        pairs += await asyncio.gather(*(Pair.open(url, table, bare=bare) for table in some))
    return pairs


async def close_pairs(pairs: Sequence[Pair]) -> None:
    await asyncio.gather(*(client.close() for pair in pairs for client in pair.clients))
