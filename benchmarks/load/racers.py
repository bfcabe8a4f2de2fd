"""60 racers guess within one second, on two servers if there is a Redis. Then a server is killed.

Each racer holds the two sockets that a real board does, and the host holds the big screen's.
"""

import asyncio
import json
import random
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from statistics import median
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.load.clients import open_socket, post
from benchmarks.site import every_server
from games.models import Guess
from tests.support.players import MISSES

RACERS = 60
WORD = "clerk"
BURSTS = 10
AIM_SECONDS = 1
GIVE_UP_SECONDS = 30

Race = dict[str, Any]


class Browser:
    def __init__(self, server: Any, cookie: str) -> None:
        self.server, self.cookie = server, cookie
        self.race: Race = {}
        # The guesses that the server has answered.
        self.answered = 0
        self._news = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self, code: str) -> None:
        self.race = {}
        await self._hear(f"races/{code}")
        await self.sees(bool)
        if self.race["game"]:
            self._board = await self._hear(f"games/{self.race['game']}")

    async def _hear(self, path: str) -> ClientConnection:
        async def read() -> None:
            with suppress(ConnectionClosed):
                async for text in socket:
                    frame = json.loads(text)
                    assert frame["type"] != "error", frame
                    self.race = frame.get("race", self.race)
                    if view := frame.get("view"):
                        self.answered = len(view["you"]["guesses"])
                    self._news.set()

        socket = await open_socket(self.server.url, path, self.cookie)
        self._tasks.append(asyncio.create_task(read()))
        return socket

    async def sees(self, is_reached: Callable[[Race], bool]) -> None:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while not is_reached(self.race):
                self._news.clear()
                await self._news.wait()

    async def guess(self, word: str, number: int, after: float = 0) -> None:
        await asyncio.sleep(after)
        with suppress(ConnectionClosed):
            await self._board.send(json.dumps({"type": "guess", "word": word, "number": number}))


async def _gather(servers: list[Any], count: int) -> tuple[str, list[Browser]]:
    """The race's code, and the host followed by the racers."""
    wanted = {"nickname": "Host", "word": WORD, "seconds": 3600}
    reply = await post(servers[0].port, "/api/races", wanted)
    code, everyone = json.loads(reply.body)["code"], [Browser(servers[0], reply.cookie)]
    for number in range(count):
        server = servers[number % len(servers)]
        reply = await post(server.port, f"/api/races/{code}/join", {"nickname": f"Racer {number}"})
        everyone.append(Browser(server, reply.cookie))
    start = time.perf_counter()
    await post(servers[0].port, f"/api/races/{code}/start", {}, everyone[0].cookie)
    print(f"dealing {count} boards took {time.perf_counter() - start:.2f} s")
    await asyncio.gather(*(browser.open(code) for browser in everyone))
    return code, everyone


async def _until_all_see(everyone: list[Browser], total: int, status: str = "playing") -> float:
    def is_reached(race: Race) -> bool:
        made = sum(row["guesses"] for row in race["standings"])
        return made == total and race["status"] == status

    start = time.perf_counter()
    await asyncio.gather(*(browser.sees(is_reached) for browser in everyone))
    return time.perf_counter() - start


async def _burst(racers: list[Browser], word: str, number: int, spread: float = 1) -> None:
    """It returns as the last guess is sent."""
    await asyncio.gather(*(r.guess(word, number, random.uniform(0, spread)) for r in racers))


async def _survives_a_kill(code: str, everyone: list[Browser], number: int) -> bool:
    victim, racers = everyone[0].server, everyone[1:]
    asyncio.get_running_loop().call_later(0.5, victim.kill)
    await _burst(racers, MISSES[number], number)
    await asyncio.sleep(1)
    answered = {racer.race["game"] for racer in racers if racer.answered == number}
    rows = Guess.objects.filter(number=number).values_list("seat__game__code", flat=True)
    stored = await asyncio.to_thread(set, rows)
    print(
        f"killed in a burst: {len(answered)} guesses were answered, {len(stored)} were stored, "
        f"and {len(answered - stored)} answered ones were lost"
    )
    await asyncio.to_thread(victim.start)
    await asyncio.gather(*(one.open(code) for one in everyone if one.server is victim))
    # As a page does, whoever had no answer sends the same guess again.
    unanswered = [racer for racer in racers if racer.race["game"] not in answered]
    await _burst(unanswered, MISSES[number], number)
    await _until_all_see(everyone, number * len(racers))
    return answered <= stored


async def _race(servers: list[Any], count: int) -> bool:
    code, everyone = await _gather(servers, count)
    racers, alone, waits = everyone[1:], [], []
    for made, racer in enumerate(racers, start=1):
        await racer.guess(MISSES[1], 1, after=random.uniform(0, 0.2))
        alone.append(await _until_all_see(everyone, made))
    for number in range(2, BURSTS + 2):
        await _burst(racers, MISSES[number], number)
        waits.append(await _until_all_see(everyone, number * count))
    await _burst(racers, MISSES[number + 1], number + 1, spread=0)
    at_once = await _until_all_see(everyone, (number + 1) * count)
    lost_none = await _survives_a_kill(code, everyone, number + 2)
    await _burst(racers, WORD, number + 3)
    ending = await _until_all_see(everyone, (number + 3) * count, "finished")
    print(
        f"{count} racers on {len(servers)} server(s). From the last guess until all had seen it:\n"
        f"one guess alone: median {median(alone):.2f} s\n"
        f"all within a second: median {median(waits):.2f} s, slowest of {BURSTS} "
        f"{max(waits):.2f} s, {median(waits) / median(alone):.1f} times one alone\n"
        f"all at the same instant: {at_once:.2f} s\n"
        f"all solve it within a second, which ends the round: {ending:.2f} s"
    )
    return lost_none and max(*waits, ending) <= AIM_SECONDS


def run(scale: float) -> None:
    random.seed(1)
    with ExitStack() as stack:
        servers = every_server(stack)
        if not asyncio.run(_race(servers, max(2, round(RACERS * scale)))):
            sys.exit(f"Missed the aim: no guess lost, and standings within {AIM_SECONDS} second.")
        assert not any("Traceback" in server.log for server in servers), servers[-1].log
