"""Midnight: 300 new visitors begin a daily that nobody has made yet, while games go on."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from statistics import median
from typing import Any

from benchmarks.load import fixtures
from benchmarks.load.clients import close_pairs, heard, open_pairs, post
from benchmarks.site import serving

VISITORS = 300
MOST_THREADS = 40
PAUSE_SECONDS = 0.2


def _moves_over_http(port: int, tables: list[fixtures.Table]) -> Iterator[Awaitable[float]]:
    async def move(table: fixtures.Table, number: int) -> float:
        start, path = time.perf_counter(), f"/api/games/{table.code}/commands"
        reply = await post(port, path, table.commands[number], table.cookies[number % 2])
        heard["error"] += reply.status != 200
        return time.perf_counter() - start

    return (move(table, number) for table in tables for number in range(len(table.commands)))


async def _sample(until: asyncio.Future[Any], take: Callable[[], Awaitable[float]]) -> list[float]:
    samples = []
    while not until.done():
        samples.append(await take())
        await asyncio.sleep(PAUSE_SECONDS)
    return samples


async def _burst(server: Any, visitors: int, tables: list[fixtures.Table]) -> bool:
    half = len(tables) // 2
    pairs = await open_pairs(server.url, tables[:half])
    on_sockets = (pair.move() for pair in pairs for _ in pair.table.commands)
    over_http = _moves_over_http(server.port, tables[half:])

    async def count_threads() -> float:
        return float(server.status("Threads"))

    start = time.perf_counter()
    crowd = asyncio.gather(*(post(server.port, "/api/daily", {}) for _ in range(visitors)))
    threads, *move_times = await asyncio.gather(
        _sample(crowd, count_threads),
        _sample(crowd, lambda: next(on_sockets)),
        _sample(crowd, lambda: next(over_http)),
    )
    statuses = Counter(reply.status for reply in await crowd)
    print(
        f"{visitors} visitors in {time.perf_counter() - start:.1f} s, by status: {dict(statuses)}; "
        f"at most {max(threads):.0f} threads; {heard['error']} moves refused"
    )
    for way, times in zip(("on a socket", "over HTTP"), move_times, strict=True):
        print(
            f"{len(times)} moves {way}: median {median(times) * 1000:.0f} ms, "
            f"worst {max(times) * 1000:.0f} ms"
        )
    await close_pairs(pairs)
    return statuses == {201: visitors} and max(threads) < MOST_THREADS and not heard["error"]


def run(scale: float) -> None:
    tables = fixtures.tables(60)
    with serving() as server:
        if not asyncio.run(_burst(server, round(VISITORS * scale), tables)):
            sys.exit(f"Missed the aim: everyone served, with under {MOST_THREADS} threads.")
