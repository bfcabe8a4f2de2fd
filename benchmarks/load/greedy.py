"""Each of three greedy clients beside two timed games: one of quick moves, one of a long think."""

import asyncio
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from accounts.models import Player
from benchmarks.load import fixtures, greedy_client
from benchmarks.load.clients import get, run_clients
from benchmarks.load.matches import Match
from benchmarks.site import complaints, judge, new_server
from tests.support.server import ROOT

REFUSED_SOCKETS = 1500
GAMES, INBOX_SOCKETS = 51, 250
GUESSES, REVIEWS = 2000, 15
THINKING_SECONDS = (0.25, 0.75)
MOST_SECONDS_WRONG, MOST_MEDIANS = 1, 3


class Bystanders(Match):
    """They keep their own count of each turn, from seeing it begin until sending the guess."""

    async def begin(self) -> None:
        await self.open()
        for _ in self.pages:
            await self.move()
        self._turn_began = time.perf_counter()
        self._should_have = [self._left(seat) for seat in (0, 1)]
        self.errors = [0.0, 0.0]

    def _left(self, seat: int) -> float:
        return float(self.pages[seat].view["clock"]["you"] / 1000)

    async def take_turn(self) -> float:
        seat, sent = self.moves % 2, time.perf_counter()
        self._should_have[seat] -= sent - self._turn_began
        milliseconds = await self.move()
        self._turn_began = sent + milliseconds / 1000
        self.errors[seat] = self._left(seat) - self._should_have[seat]
        return milliseconds


@dataclass
class Figures:
    median: float
    worst_error: float


def _usage(server: Any) -> tuple[float, float]:
    """Seconds of CPU and megabytes, with those of the process that works out its reviews."""
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    ticks = pages = 0
    for pid in [server.process.pid, *(pid for one in lists for pid in one.read_text().split())]:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        ticks, pages = ticks + int(fields[11]) + int(fields[12]), pages + int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGESIZE") / 2**20


async def _start(server: Any, kind: str, details: dict[str, object]) -> Awaitable[str]:
    """Returns once the client has begun. It stops by itself, and then says what it got."""
    command = ["-m", greedy_client.__name__, kind, json.dumps({"port": server.port, **details})]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, cwd=ROOT, stdout=subprocess.PIPE
    )
    assert process.stdout
    await process.stdout.readline()

    async def report() -> str:
        try:
            assert process.stdout
            got = (await process.stdout.readline()).decode().strip()
            assert got, "The greedy client failed."
            return f"; it got {got}"
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()

    return report()


async def _review(server: Any, table: fixtures.Table) -> str:
    # From the game's page, as a player would. Until then they count as the greedy client's address.
    await get(server.port, f"/g/{table.code}", table.cookies[0])
    await asyncio.sleep(1)
    start = time.perf_counter()
    reply = await get(server.port, f"/g/{table.code}/review", table.cookies[0])
    assert reply.status == 200, f"Another player's review got {reply.status}."
    return f"; another player's review took {time.perf_counter() - start:.1f} s"


async def _beside(
    server: Any, tables: list[fixtures.Table], kind: str, details: dict[str, object]
) -> Figures:
    quick, slow = (Bystanders(server, table) for table in tables[:2])
    await slow.begin()
    await quick.begin()
    start, before = time.perf_counter(), _usage(server)
    attack = asyncio.ensure_future(
        await _start(server, kind, details) if details else asyncio.sleep(greedy_client.SECONDS, "")
    )
    review = asyncio.ensure_future(
        _review(server, tables[2]) if kind == "reviews" else asyncio.sleep(0, "")
    )
    times = []
    while not (await asyncio.wait([attack], timeout=random.uniform(*THINKING_SECONDS)))[0]:
        times.append(await quick.take_turn())
    cpu, growth = (now - then for now, then in zip(_usage(server), before, strict=True))
    busy = cpu / (time.perf_counter() - start)
    await asyncio.gather(quick.take_turn(), slow.take_turn())
    error = max(quick.errors, key=abs)
    print(
        f"{kind}: {len(times)} moves, median {median(times):.0f} ms, worst {max(times):.0f} ms; "
        f"a clock is out by {error:+.2f} s, and by {slow.errors[0]:+.2f} s after one long think\n"
        f"  the server used {busy:.0%} of a core, and grew by {growth:.0f} MB"
        f"{await attack}{await review}",
        flush=True,
    )
    return Figures(median(times), max(abs(error), abs(slow.errors[0])))


def run(scale: float) -> None:
    random.seed(1)
    guest, long_game = Player.objects.create(), fixtures.finished_table(round(GUESSES * scale))
    codes = [game.code for game in fixtures.slow_games(GAMES, guest)]
    clients: dict[str, dict[str, object]] = {
        "quiet": {},
        "refused": {"count": round(REFUSED_SOCKETS * scale)},
        "inboxes": {
            "count": round(INBOX_SOCKETS * scale),
            "cookie": fixtures.cookie_of(guest),
            "codes": codes,
        },
        "reviews": {"count": REVIEWS, "cookie": long_game.cookies[0], "code": long_game.code},
    }
    figures: dict[str, Figures] = {}
    with new_server() as server:
        for kind, details in clients.items():
            if figures:  # So that it has no work left from the last client.
                server.kill()
                server.start()
            tables = fixtures.tables_in_play(2, guesses_each=40, clock_seconds=3600)
            tables.append(fixtures.finished_table(20))
            figures[kind] = run_clients(_beside(server, tables, kind, details))
        logged = complaints(server)  # Once it is killed, its review process may complain of that.
    print(logged, end="")
    quiet, bars = figures.pop("quiet"), {"nothing logged": not logged}
    for kind, beside in figures.items():
        ratio = beside.median / quiet.median
        print(f"{kind}: {ratio:.1f} times the quiet median")
        bars[f"a median within {MOST_MEDIANS} times the quiet one, beside {kind}"] = (
            ratio <= MOST_MEDIANS
        )
        bars[f"clocks right to within {MOST_SECONDS_WRONG} s, beside {kind}"] = (
            beside.worst_error <= MOST_SECONDS_WRONG
        )
    judge(bars)
