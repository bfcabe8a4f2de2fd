"""A steady 20 moves a second among 500 open pages, then among 10,000, then through a restart."""

import asyncio
import gc
import random
import time
from collections import deque
from statistics import median, quantiles
from typing import Any

from benchmarks.load import fixtures
from benchmarks.load.clients import run_clients
from benchmarks.load.matches import GIVE_UP_SECONDS, Match
from benchmarks.load.old_crowd import restart_seconds
from benchmarks.load.pages import Page, open_pages, tally
from benchmarks.site import complaints, cpu_seconds, judge, new_server
from games.models import Game

FEW, MANY = 500, 10_000
MOVES_A_SECOND = 20
FEW_SECONDS, MANY_SECONDS = 10, 60
# This share of games has a clock, which at the restart has less left than the restart takes.
TIMED_SHARE, CLOCK_SECONDS, SECONDS_LEFT = 0.1, 3600, 15
ERRORS = ("refusals", "drops", "hang-ups")
MOST_MEDIANS, MOST_SECONDS_LOST, MOST_OF_BASELINE = 10, 1, 1 / 3
# The baseline is stopped once it has taken this many times as long, which settles the bar.
BASELINE_PATIENCE = 4


async def _play(matches: deque[Match], until: asyncio.Future[Any]) -> list[float]:
    """Moves come at random moments, each in another game, whether or not the server keeps up."""

    async def move(match: Match) -> float:
        milliseconds = await match.move()
        if not match.is_done:
            matches.append(match)
        return milliseconds

    moves, due = [], time.perf_counter()
    while not until.done():
        if matches:
            moves.append(asyncio.create_task(move(matches.popleft())))
        due += random.expovariate(MOVES_A_SECOND)
        await asyncio.sleep(due - time.perf_counter())
    return await asyncio.gather(*moves)


async def _longest_pause(seconds: float) -> float:
    """Of this process, in milliseconds. One as long as the slow moves would explain them."""
    longest, end = 0.0, time.perf_counter() + seconds
    while (due := time.perf_counter() + 0.01) < end:
        await asyncio.sleep(0.01)
        longest = max(longest, time.perf_counter() - due)
    return 1000 * longest


async def _measure(server: Any, matches: deque[Match], pages: int, seconds: float) -> list[float]:
    tally.clear()
    gc.freeze()
    gc.disable()  # A pause to collect this process's garbage would be charged to the server.
    start, cpu, own = time.perf_counter(), cpu_seconds(server), time.process_time()
    pause = asyncio.create_task(_longest_pause(seconds))
    times = await _play(matches, pause)
    seconds = time.perf_counter() - start
    gc.enable()
    print(
        f"{pages} pages: {len(times)} moves, median {median(times):.1f} ms, p99 "
        f"{_p99(times):.0f} ms ({_p99(times) / median(times):.1f} medians), worst "
        f"{max(times):.0f} ms; {(cpu_seconds(server) - cpu) / seconds:.0%} of a core; "
        f"{dict(+tally) or 'no errors'}. The clients used "
        f"{(time.process_time() - own) / seconds:.0%}, and paused {pause.result():.0f} ms at most",
        flush=True,
    )
    return times


def _p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[-1]


async def _start_short_clocks(timed: list[Match]) -> list[float]:
    """A real move starts each second player's clock. Returns when each will run out."""
    games = Game.objects.filter(code__in=[match.table.code for match in timed])
    await games.aupdate(time_left=[CLOCK_SECONDS * 1000, SECONDS_LEFT * 1000])
    few_at_once = asyncio.Semaphore(8)

    async def start(match: Match) -> None:
        for page in match.pages:
            page.is_timed = True
        async with few_at_once:
            await match.move()

    await asyncio.gather(*map(start, timed))
    deadlines = {code: at async for code, at in games.values_list("code", "deadline_at") if at}
    return [deadlines[match.table.code].timestamp() for match in timed]


async def _move_on_return(match: Match) -> float:
    """The seconds that the player found on their clock, in the first view from the new server."""
    mover = match.pages[1]
    view = await mover.next_view()
    await mover.send(match.table.commands[1])
    return float(view["clock"]["you"] / 1000)


async def _restart(
    server: Any, matches: deque[Match], timed: list[Match], pages: list[Page]
) -> tuple[float, dict[str, bool]]:
    deadlines = await _start_short_clocks(timed)
    tally.clear()
    start, own = time.perf_counter(), time.process_time()
    stopped_at = 0.0
    back: dict[Page, float] = {}

    async def comes_back(page: Page, old_line: object) -> None:
        await page.until(lambda: page.line and page.line is not old_line)
        back[page] = time.perf_counter() - start

    async def all_are_back() -> tuple[float, float, list[float]]:
        nonlocal stopped_at
        returns = asyncio.gather(*(comes_back(page, page.line) for page in pages))
        await asyncio.sleep(0)  # They all begin to wait.
        stopped_at = time.time()
        server.process.terminate()
        await asyncio.to_thread(server.process.wait)
        await asyncio.sleep(0.2)  # The old server's last views may be unread.
        clocks = asyncio.gather(*map(_move_on_return, timed))
        await asyncio.to_thread(server.start)
        listening = time.perf_counter() - start
        await returns
        for page in pages:  # One may have been let in and dropped again.
            await page.until_live()
        return listening, time.perf_counter() - start, await clocks

    restart = asyncio.create_task(all_are_back())
    try:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            moves = await _play(matches, restart)
    except TimeoutError:
        print(f"Restart: {len(back)} of {len(pages)} pages are back; {dict(+tally)}")
        return GIVE_UP_SECONDS, {f"all back, and every move made, in {GIVE_UP_SECONDS} s": False}
    listening, seconds, found = restart.result()
    busy = (time.process_time() - own) / (time.perf_counter() - start)
    ended = await Game.objects.filter(ended_at__isnull=False).acount()
    had = [deadline - stopped_at for deadline in deadlines]
    gains = [now - before for now, before in zip(found, had, strict=True)]
    urgent = [back.pop(page) for match in timed for page in match.pages]
    print(
        f"Restart: listening after {listening:.1f} s, and all {len(pages)} back after "
        f"{seconds:.1f} s; {len(moves)} moves meanwhile; {ended} games lost; {dict(+tally)}. "
        f"The clients used {busy:.0%} of a core\n"
        f"  {len(urgent)} pages with a running clock: median {median(urgent):.1f} s, last "
        f"{max(urgent):.1f} s; the rest: median {median(back.values()):.1f} s, last "
        f"{max(back.values()):.1f} s\n"
        f"  {len(timed)} clocks had {min(had):.1f} to {max(had):.1f} s, and came back with "
        f"{min(gains):+.1f} to {max(gains):+.1f} s on that",
        flush=True,
    )
    return seconds, {
        "no game lost, and no move refused, in the restart": not (ended or tally["refusals"]),
        f"no clock loses over {MOST_SECONDS_LOST} s": min(gains) >= -MOST_SECONDS_LOST,
        "running clocks are let in first": median(urgent) < median(back.values()),
    }


async def _grow(
    server: Any, few: list[Match], more: list[Match], timed: list[Match], scale: float
) -> tuple[float, dict[str, bool]]:
    matches: deque[Match] = deque()
    pages: list[Page] = []
    figures, errors = [], 0
    for playing, waiting, seconds in ((few, [], FEW_SECONDS), (more, timed, MANY_SECONDS)):
        await open_pages(new := [page for match in playing + waiting for page in match.pages])
        matches += playing
        pages += new
        times = await _measure(server, matches, len(pages), max(2, seconds * scale))
        errors += sum(tally[kind] for kind in ERRORS)
        figures.append((len(pages), server.status("VmRSS"), median(times)))
    (fewest, memory_then, time_then), (most, memory_now, time_now) = figures
    print(
        f"From {fewest} to {most} pages: {(memory_now - memory_then) / (most - fewest):.0f} KB "
        f"each; a move takes {time_now / time_then:.2f} times as long",
        flush=True,
    )
    took, bars = await _restart(server, matches, timed, pages)
    return took, bars | {
        "no error": not errors,
        f"a p99 of at most {MOST_MEDIANS} medians": _p99(times) <= MOST_MEDIANS * time_now,
    }


def _beats(baseline: str, seconds: float, scale: float) -> bool:
    limit = min(GIVE_UP_SECONDS, BASELINE_PATIENCE * seconds)
    if theirs := restart_seconds(baseline, scale, limit):
        print(f"{baseline}: all back after {theirs} s; ratio {seconds / theirs:.2f}")
    else:
        print(f"{baseline}: more than {limit:.0f} s; ratio under {seconds / limit:.2f}")
    return seconds <= MOST_OF_BASELINE * (theirs or limit)


def run(scale: float, baseline: str = "") -> None:
    random.seed(1)
    few, many = (round(pages * scale / 2) for pages in (FEW, MANY))
    timed = int(many * TIMED_SHARE)
    groups = [
        fixtures.tables_in_play(few),
        fixtures.tables_in_play(many - few - timed),
        fixtures.tables_in_play(timed, clock_seconds=CLOCK_SECONDS),
    ]
    fixtures.analyse()
    with new_server() as server:
        first, more, clocked = ([Match(server, table) for table in group] for group in groups)
        seconds, bars = run_clients(_grow(server, first, more, clocked, scale))
    print(complaints(server), end="")
    bars["nothing logged"] = not complaints(server)
    if baseline:
        bars["a restart in a third of the baseline's time"] = _beats(baseline, seconds, scale)
    judge(bars)
