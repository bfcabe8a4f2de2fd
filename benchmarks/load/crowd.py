"""A steady 20 moves a second among 500 open pages, then among 10,000, then through a restart."""

import asyncio
import gc
import random
import time
from collections import deque
from dataclasses import dataclass
from datetime import timedelta
from statistics import median, quantiles
from typing import Any

from django.utils import timezone

from benchmarks.load import fixtures
from benchmarks.load.pages import Page, open_pages, tally
from benchmarks.site import cpu_seconds, serving
from games.models import Game
from games.room import downtime

FEW, MANY = 500, 10_000
MOVES_A_SECOND = 20
ROUNDS, ROUND_SECONDS = 4, 10
# This share of games has a clock at the restart, with less time left than the restart takes.
TIMED_SHARE, SECONDS_LEFT = 0.1, 15
GIVE_UP_SECONDS = 300


@dataclass
class Match:
    table: fixtures.Table
    pages: list[Page]
    moves: int = 0

    async def move(self) -> float:
        """Milliseconds from sending the next guess until the opponent has it."""
        mover, opponent = self.pages[self.moves % 2], self.pages[1 - self.moves % 2]
        start = time.perf_counter()
        sending = asyncio.create_task(mover.send(self.table.commands[self.moves]))
        self.moves += 1
        async with asyncio.timeout(GIVE_UP_SECONDS):
            await opponent.hears_of(1 + self.moves)
        milliseconds = 1000 * (time.perf_counter() - start)
        await sending
        return milliseconds


async def _play(matches: deque[Match], until: asyncio.Future[Any]) -> list[float]:
    """Moves come at random moments, each in another game, whether or not the server keeps up."""

    async def move(match: Match) -> float:
        milliseconds = await match.move()
        if match.moves < len(match.table.commands):
            matches.append(match)
        return milliseconds

    moves, due = [], time.perf_counter()
    while not until.done() and matches:
        moves.append(asyncio.create_task(move(matches.popleft())))
        due += random.expovariate(MOVES_A_SECOND)
        await asyncio.sleep(due - time.perf_counter())
    return await asyncio.gather(*moves)


async def _measure(server: Any, matches: deque[Match], sockets: int, seconds: float) -> float:
    tally.clear()
    start, cpu = time.perf_counter(), cpu_seconds(server)
    rounds = [
        await _play(matches, asyncio.create_task(asyncio.sleep(seconds))) for _ in range(ROUNDS)
    ]
    busy = (cpu_seconds(server) - cpu) / (time.perf_counter() - start)
    times = [milliseconds for one in rounds for milliseconds in one]
    medians = sorted(map(median, rounds))
    print(
        f"{sockets} sockets: {len(times)} moves, median {median(times):.1f} ms "
        f"({medians[0]:.1f} to {medians[-1]:.1f}), p99 {quantiles(times, n=100)[-1]:.0f} ms; "
        f"{busy:.0%} of a core; {dict(+tally) or 'no errors'}",
        flush=True,
    )
    return median(times)


def _start_clocks(codes: list[str]) -> None:
    now = timezone.now()
    Game.objects.filter(code__in=codes).update(
        clock_seconds=3600,
        time_left=[SECONDS_LEFT * 1000, 3600 * 1000],
        deadline_at=now + timedelta(seconds=SECONDS_LEFT),
        downtime=downtime.total(now),
    )


async def _move_on_return(match: Match) -> float:
    """The seconds that the player found on their clock, once their page was back."""
    mover = match.pages[0]
    await mover.until(lambda: mover.view["clock"] and mover.line)
    found: float = mover.view["clock"]["you"] / 1000
    await mover.send(match.table.commands[0])
    return found


async def _restart(server: Any, matches: deque[Match], pages: list[Page]) -> None:
    timed = [match for match in matches if not match.moves][: int(len(matches) * TIMED_SHARE)]
    for match in timed:
        matches.remove(match)
        for page in match.pages:
            page.is_timed = True
    await asyncio.to_thread(_start_clocks, [match.table.code for match in timed])
    tally.clear()
    start = time.perf_counter()

    async def all_are_back() -> tuple[float, float]:
        server.process.terminate()
        await asyncio.to_thread(server.process.wait)
        await asyncio.to_thread(server.start)
        listening = time.perf_counter() - start
        for page in pages:
            await page.until_live()
        return listening, time.perf_counter() - start

    back = asyncio.create_task(asyncio.wait_for(all_are_back(), GIVE_UP_SECONDS))
    clocks = asyncio.gather(*map(_move_on_return, timed))
    moves = await _play(matches, back)
    listening, seconds = await back
    left = await clocks
    lost = await Game.objects.filter(ended_at__isnull=False).acount()
    print(
        f"Restart: listening after {listening:.0f} s, and all {len(pages)} back after "
        f"{seconds:.0f} s; {len(moves)} moves meanwhile; {tally['refusals']} refusals; "
        f"{lost} games lost; {len(timed)} clocks at {SECONDS_LEFT} s came back with "
        f"{min(left):.1f} s or more; {dict(+tally)}"
    )


async def _grow(server: Any, steps: list[list[fixtures.Table]], seconds: float) -> None:
    matches: deque[Match] = deque()
    pages: list[Page] = []
    figures = []
    for tables in steps:
        added = [Match(t, [Page(server, t.code, cookie) for cookie in t.cookies]) for t in tables]
        await open_pages(new := [page for match in added for page in match.pages])
        matches += added
        pages += new
        gc.freeze()  # A pause to collect this process's garbage would be charged to the server.
        milliseconds = await _measure(server, matches, len(pages), seconds)
        figures.append((len(pages), server.status("VmRSS"), milliseconds))
    (few, memory_then, time_then), (many, memory_now, time_now) = figures
    print(
        f"From {few} to {many} sockets: {(memory_now - memory_then) / (many - few):.0f} KB each; "
        f"a move takes {time_now / time_then:.2f} times as long",
        flush=True,
    )
    await _restart(server, matches, pages)
    for page in pages:
        page.close()


def run(scale: float) -> None:
    random.seed(1)
    few, many = (round(sockets * scale / 2) for sockets in (FEW, MANY))
    steps = [fixtures.tables_in_play(few), fixtures.tables_in_play(many - few)]
    fixtures.analyse()
    with serving() as server:
        asyncio.run(_grow(server, steps, max(1, ROUND_SECONDS * scale)))
