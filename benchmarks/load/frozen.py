"""A server is frozen for 20 seconds at some point of a timed game's move, 50 times.

To be quick, several servers take turns at being frozen side by side, beside one that never is.
"""

import asyncio
import itertools
import os
import random
import signal
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from statistics import median
from typing import Any

from psycopg import AsyncConnection

from benchmarks.load import fixtures
from benchmarks.load.clients import get, run_clients
from benchmarks.load.matches import Match
from benchmarks.load.roamers import Roamer
from benchmarks.site import complaints, judge, named_server

FREEZES, FROZEN_SECONDS, SIDE_BY_SIDE = 50, 20, 6
CLOCKS, IDLERS_CLOCK = (10, 15), 10
GIVE_UP_SECONDS = 40
MOVE_EVERY_SECONDS, SLOWEST_MOVE_SECONDS = 0.25, 2
# The page asks about a deadline once it is this late, so the server has to be sooner.
LATEST_LOSS_SECONDS = 2.5

# What is held here, so that the move waits at that point. It is let go once the server is frozen.
HOLDS = {
    "locking": "SELECT 1 FROM games_game WHERE code = %(code)s FOR UPDATE",
    "writing": """INSERT INTO games_guess (seat_id, number, word, clue, made_at)
        VALUES (%(seat)s, 1, '', 0, now())""",
    # The guess's foreign key is checked by the commit itself.
    "committing": "SELECT 1 FROM games_seat WHERE id = %(seat)s FOR UPDATE",
}
IS_WAITING = """SELECT 1 FROM pg_stat_activity
    WHERE application_name = %s AND %s = ANY(pg_blocking_pids(pid))"""
STAGE = """SELECT CASE
    WHEN EXISTS (SELECT FROM games_guess WHERE seat_id = %(seat)s) THEN 'stored'
    WHEN EXISTS (SELECT FROM games_game WHERE code = %(code)s FOR UPDATE SKIP LOCKED)
    THEN 'not begun' ELSE 'holding the row' END"""


@dataclass(frozen=True)
class Case:
    point: str
    # The seats whose players are on the server that freezes. Seat 0 moves first.
    seats: tuple[int, ...]
    polls: bool
    is_pinned: bool

    def __str__(self) -> str:
        who = " and ".join(("mover", "waiter")[seat] for seat in self.seats)
        way = "HTTP" if self.polls else "sockets"
        return f"{self.point}, {who} {'pinned' if self.is_pinned else 'roaming'}, {way}"


@dataclass(frozen=True)
class Trial:
    case: Case
    table: fixtures.Table
    idlers_table: fixtures.Table


@dataclass(frozen=True)
class Outcome:
    stage: str
    ending: str
    # From when the idle player's clock should have reached zero until they were told of the loss.
    lateness: float


def _cases() -> list[Case]:
    points, places = ("unread", *HOLDS, "random"), ((0,), (1,), (0, 1))
    every = itertools.starmap(Case, itertools.product(points, places, (False, True), (False, True)))
    # These two points are of no account to a server that is not making the move.
    cases = [one for one in every if 0 in one.seats or one.point not in ("locking", "writing")]
    return random.sample(cases, len(cases))


async def _freeze_in_a_move(server: Any, trial: Trial, mover: Roamer) -> tuple[str, Any]:
    """Returns how far the move had really got, and the task that goes on sending it."""
    point, url = trial.case.point, os.environ["DATABASE_URL"]
    names = {"code": trial.table.code, "seat": trial.table.seat_ids[0]}
    async with (
        await AsyncConnection.connect(url) as holder,
        await AsyncConnection.connect(url, autocommit=True) as onlooker,
    ):
        if point == "unread":
            server.process.send_signal(signal.SIGSTOP)
        elif point in HOLDS:
            await holder.execute(HOLDS[point], names)
        moving = asyncio.create_task(mover.guess(trial.table.commands[0]["word"], 1))
        if point == "random":
            await asyncio.sleep(random.uniform(0, 0.015))
        elif point in HOLDS:
            waiter = [mover.server.env["PGAPPNAME"], holder.info.backend_pid]
            async with asyncio.timeout(GIVE_UP_SECONDS):
                while not (await onlooker.execute(IS_WAITING, waiter)).rowcount:  # noqa: ASYNC110
                    await asyncio.sleep(0.005)
        server.process.send_signal(signal.SIGSTOP)
        await holder.rollback()
        await asyncio.sleep(0.2)
        (stage,) = await (await onlooker.execute(STAGE, names)).fetchone() or ()
    return stage, moving


async def _seat(table: fixtures.Table, routes: list[list[Any]], *, polls: bool) -> list[Roamer]:
    """Seat 0 comes last, and so sees its clock start."""
    async with asyncio.timeout(GIVE_UP_SECONDS):
        second = Roamer(table, 1, routes[1], polls=polls)
        await second.until(bool)
        first = Roamer(table, 0, routes[0], polls=polls)
        await first.until(lambda view: view["clock"] and view["clock"]["running"])
    return [first, second]


async def _lateness(idler: Roamer) -> float:
    due: float = time.perf_counter() + idler.view["clock"]["you"] / 1000
    with suppress(TimeoutError):
        async with asyncio.timeout(GIVE_UP_SECONDS):
            await idler.until(lambda view: view["result"] and view["result"]["forfeit"] == "time")
    return time.perf_counter() - due


async def _play_out(players: list[Roamer], table: fixtures.Table, moving: Any) -> str:
    """The waiter replies, and the mover then wins. Each guesses as soon as they see their turn."""
    mover, waiter = players
    replying = asyncio.create_task(waiter.guess(table.commands[1]["word"], 1))
    try:
        async with asyncio.timeout(FROZEN_SECONDS + GIVE_UP_SECONDS):
            await moving
            await mover.guess(fixtures.SECRET, 2)
    except TimeoutError:
        return "stuck"
    finally:
        replying.cancel()
    result, clock = mover.view["result"], mover.view["clock"]
    if result["reason"] == "solved":
        return f"played out, with {clock['you'] / 1000:.1f} and {clock['opponent'] / 1000:.1f} s"
    loser = "waiter" if result["winner"] == "you" else "mover"
    return f"LOST by the {loser}, on {result['forfeit']}"


async def _try(healthy: Any, server: Any, trial: Trial) -> Outcome:
    case = trial.case
    route = [server] if case.is_pinned else [server, healthy]
    # The idle player is on the healthy server, and their opponent is on the one that freezes.
    idlers = await _seat(trial.idlers_table, [[healthy], route], polls=False)
    lateness = asyncio.create_task(_lateness(idlers[0]))
    routes = [route if seat in case.seats else [healthy] for seat in (0, 1)]
    players = await _seat(trial.table, routes, polls=case.polls)
    await asyncio.sleep(random.uniform(0, 1))
    try:
        stage, moving = await _freeze_in_a_move(server, trial, players[0])
        playing = asyncio.create_task(_play_out(players, trial.table, moving))
        await asyncio.sleep(FROZEN_SECONDS)
    finally:
        server.process.send_signal(signal.SIGCONT)
    outcome = Outcome(stage, await playing, await lateness)
    for player in players + idlers:
        player.close()
    print(f"{case} ({stage}): {outcome.ending}; idler {outcome.lateness:+.1f} s", flush=True)
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while (await get(server.port, "/healthz", "")).status != 200:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    return outcome


async def _other_games(healthy: Any, until: asyncio.Future[Any]) -> list[float]:
    """The seconds that each move took, in one timed game after another."""
    times = []
    while not until.done():
        (table,) = await asyncio.to_thread(fixtures.tables_in_play, 1, 40, 300)
        match = await Match(healthy, table).open()
        while not (match.is_done or until.done()):
            times.append(await match.move() / 1000)
            await asyncio.sleep(MOVE_EVERY_SECONDS)
        assert not match.pages[0].view["result"], "A game on the healthy server was ended."
        match.close()
    return times


async def _try_all(healthy: Any, servers: list[Any], trials: Iterator[Trial]) -> dict[str, bool]:
    async def one_by_one(server: Any, after: float) -> list[Outcome]:
        await asyncio.sleep(after)
        return [await _try(healthy, server, trial) for trial in trials]

    freezes = asyncio.gather(*(one_by_one(server, n) for n, server in enumerate(servers)))
    times = await _other_games(healthy, freezes)
    outcomes = [outcome for some in await freezes for outcome in some]
    spoilt = sum(not outcome.ending.startswith("played out") for outcome in outcomes)
    late = [outcome.lateness for outcome in outcomes]
    print(
        f"{len(outcomes)} freezes, with the move {dict(Counter(one.stage for one in outcomes))}: "
        f"{spoilt} games lost or stuck\n"
        f"Idle players were told of their loss {min(late):+.1f} to {max(late):+.1f} s after zero\n"
        f"Other games: {len(times)} moves, median {median(times) * 1000:.0f} ms, worst "
        f"{max(times) * 1000:.0f} ms"
    )
    return {
        "no game is lost or stuck": not spoilt,
        "an idle player loses on time": 0 <= min(late) <= max(late) <= LATEST_LOSS_SECONDS,
        "other games go on": max(times) <= SLOWEST_MOVE_SECONDS,
    }


def run(scale: float) -> None:
    random.seed(1)

    def timed(seconds: int) -> fixtures.Table:
        return fixtures.tables_in_play(1, clock_seconds=seconds)[0]

    cases = _cases()[: round(FREEZES * scale)]
    trials = [Trial(case, timed(random.choice(CLOCKS)), timed(IDLERS_CLOCK)) for case in cases]
    with ExitStack() as stack:
        names = ["healthy", *(f"frozen{n}" for n in range(min(SIDE_BY_SIDE, len(trials))))]
        healthy, *servers = (stack.enter_context(named_server(name)) for name in names)
        bars = run_clients(_try_all(healthy, servers, iter(trials)))
    print(f"The healthy server logged: {complaints(healthy) or 'nothing'}")
    judge(bars)
