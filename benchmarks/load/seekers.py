"""500 people ask for a quick match at the same moment, of two servers if there is a Redis.

Half are new visitors, and half are accounts with ratings. Whoever has to wait turns to the other
server: half of them open a socket there, and half poll it every second.
"""

import asyncio
import json
import random
import sys
import time
from collections import Counter
from contextlib import ExitStack
from statistics import median
from typing import Any

from benchmarks.load import fixtures
from benchmarks.load.clients import open_socket, post
from benchmarks.site import every_server
from games.models import Game, Seat
from ladder.ratings import pairing_ratings

SEEKERS = 500
AIM_SECONDS = 30
GIVE_UP_SECONDS = 180
POLL_SECONDS = 1
RULES = "counts"

# Replies by status, and frames.
_answers: Counter[int | str] = Counter()


async def _seek(servers: list[Any], number: int, cookie: str) -> tuple[str, float]:
    """The code that this seeker is given, and how long that takes."""
    start = time.perf_counter()
    server, other = servers[number % len(servers)], servers[(number + 1) % len(servers)]
    while True:
        reply = await post(server.port, "/api/seek", {"rules": RULES}, cookie)
        _answers[reply.status] += 1
        news, cookie, server = json.loads(reply.body), reply.cookie, other
        if news.get("status") == "waiting" and number // 2 % 2:
            async with await open_socket(server.url, "seek", cookie) as socket:
                async for frame in socket:
                    _answers["frames"] += 1
                    news = json.loads(frame)
        if "code" in news:
            return news["code"], time.perf_counter() - start
        await asyncio.sleep(POLL_SECONDS)


async def _crowd(servers: list[Any], cookies: list[str]) -> list[tuple[str, float]]:
    async with asyncio.timeout(GIVE_UP_SECONDS):
        return await asyncio.gather(*(_seek(servers, *seeker) for seeker in enumerate(cookies)))


def _report(told: list[tuple[str, float]], servers: int) -> bool:
    """Print the figures, and say whether they meet the aim."""
    codes, waits = zip(*told, strict=True)
    seats = list(Seat.objects.values_list("game__code", "player"))
    games_each = Counter(player for _, player in seats)
    in_one = sum(player is not None and games == 1 for player, games in games_each.items())
    ratings = pairing_ratings(games_each, RULES)
    tables: dict[str, list[float]] = {}
    for code, player in seats:
        tables.setdefault(code, []).append(ratings[player])
    gaps = [max(table) - min(table) for table in tables.values()]
    rated = Game.objects.filter(rated=True).count()
    print(
        f"{len(told)} seekers on {servers} server(s): {in_one} are in exactly one game, "
        f"of {len(tables)} games ({rated} rated)\n"
        f"all knew their code after {max(waits):.1f} s, and half after {median(waits):.1f} s\n"
        f"gap in rating: median {median(gaps):.0f}, widest {max(gaps):.0f}\n"
        f"replies by status, and frames: {dict(_answers)}"
    )
    told_the_truth = Counter(codes) == Counter(code for code, _ in seats)
    none_refused = set(_answers) <= {200, "frames"}
    return in_one == len(told) and told_the_truth and none_refused and max(waits) < AIM_SECONDS


def run(scale: float) -> None:
    accounts = fixtures.rated_accounts(round(SEEKERS * scale / 2), RULES)
    cookies = accounts + [""] * len(accounts)
    random.Random(1).shuffle(cookies)
    with ExitStack() as stack:
        servers = every_server(stack)
        if not _report(asyncio.run(_crowd(servers, cookies)), len(servers)):
            sys.exit(f"Missed the aim: everyone in one game, within {AIM_SECONDS} seconds.")
        assert all(len(server.log.splitlines()) == 1 for server in servers), servers[-1].log
