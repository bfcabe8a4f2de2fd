"""The players' side: sockets that play a table's commands and time each move."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Sequence
from typing import Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.load.seeding import Table

PING_SECONDS = 10  # As often as the game's own page pings.
MOVE_TIMEOUT_SECONDS = 30
OPENED_AT_ONCE = 10

# Frames heard by all sockets, by type. A socket that the server closed counts as an error.
heard: Counter[str] = Counter()


class Client:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.version = 0
        self.status = ""
        self._news = asyncio.Event()
        self._tasks = [asyncio.create_task(self._listen())]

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

    def keep_pinging(self) -> None:
        async def ping() -> None:
            await asyncio.sleep(random.uniform(0, PING_SECONDS))
            while True:
                await self.connection.send('{"type": "ping"}')
                await asyncio.sleep(PING_SECONDS)

        self._tasks.append(asyncio.create_task(ping()))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.connection.close()


class Pair:
    def __init__(self, table: Table, clients: list[Client]) -> None:
        self.table, self.clients, self.moves = table, clients, 0

    @classmethod
    async def open(cls, url: str, table: Table, *, bare: bool) -> Self:
        clients = []
        for seat_id, cookie in zip(table.seat_ids, table.cookies, strict=True):
            path = f"bare/{table.code}/{seat_id}" if bare else f"games/{table.code}"
            connection = await connect(
                f"{url.replace('http', 'ws')}/ws/{path}",
                origin=Origin(url),
                additional_headers={"Cookie": cookie},
                ping_interval=None,
                proxy=None,
            )
            clients.append(Client(connection))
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


async def open_pairs(url: str, tables: Sequence[Table], *, bare: bool = False) -> list[Pair]:
    pairs: list[Pair] = []
    for start in range(0, len(tables), OPENED_AT_ONCE):
        some = tables[start : start + OPENED_AT_ONCE]
        pairs += await asyncio.gather(*(Pair.open(url, table, bare=bare) for table in some))
    return pairs


async def close_pairs(pairs: Sequence[Pair]) -> None:
    await asyncio.gather(*(client.close() for pair in pairs for client in pair.clients))
