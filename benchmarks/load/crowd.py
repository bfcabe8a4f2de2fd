"""A steady 40 moves a second among more and more open sockets, all of which ping."""

import asyncio
import gc
import random
import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, quantiles
from typing import Any

from benchmarks.load import seeding
from benchmarks.load.clients import Pair, close_pairs, heard, open_pairs
from benchmarks.site import serving

SOCKETS = (500, 2000, 5000)
MOVES_A_SECOND = 40
SECONDS = 30


async def _move_times(pairs: list[Pair], seconds: int) -> list[float]:
    waiting = (pair for pair in pairs if not pair.moves)
    start = time.perf_counter()

    async def lane(games: Iterator[Pair]) -> list[float]:
        """One move at a random moment of each second, whether or not the server keeps up."""
        times, pair = [], next(games)
        for second in range(seconds):
            await asyncio.sleep(start + second + random.random() - time.perf_counter())
            if pair.is_done:
                pair = next(games)
            times.append(await pair.move() * 1000)
        return times

    lanes = await asyncio.gather(
        *(lane(waiting) for _ in range(min(MOVES_A_SECOND, len(pairs) // 2)))
    )
    return [milliseconds for times in lanes for milliseconds in times]


async def _grow(server: Any, steps: list[list[seeding.Table]], seconds: int) -> None:
    pairs: list[Pair] = []
    figures = []
    for tables in steps:
        added = await open_pairs(server.url, tables)
        for client in (client for pair in added for client in pair.clients):
            client.keep_pinging()
        pairs += added
        gc.freeze()  # A pause to collect this process's garbage would be charged to the server.
        pongs = heard["pong"]
        times = await _move_times(pairs, seconds)
        figures.append((2 * len(pairs), server.status("VmRSS"), median(times)))
        print(
            f"{2 * len(pairs)} sockets: {len(times)} moves, median {median(times):.1f} ms, "
            f"p99 {quantiles(times, n=100)[-1]:.0f} ms; {heard['pong'] - pongs} pongs, "
            f"{heard['error']} errors"
        )
    (few, memory_then, time_then), (many, memory_now, time_now) = figures[0], figures[-1]
    print(
        f"From {few} to {many} sockets: {(memory_now - memory_then) / (many - few):.0f} KB each; "
        f"a move takes {time_now / time_then:.2f} times as long"
    )
    await close_pairs(pairs)


def run(scale: float) -> None:
    random.seed(1)
    rooms = [0, *(round(sockets * scale / 2) for sockets in SOCKETS)]
    steps = [seeding.tables(more - fewer) for fewer, more in pairwise(rooms)]
    with serving() as server:
        asyncio.run(_grow(server, steps, max(1, round(SECONDS * scale))))
