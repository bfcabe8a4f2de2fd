"""The same pages and moves with few games stored, and then with ten times as many."""

import asyncio
import time
from statistics import median

import httpx
from django.db import connection

from accounts.models import Player
from benchmarks.load import fixtures
from benchmarks.load.clients import close_pairs, open_pairs
from benchmarks.site import serving
from games.models import Game
from hosting import totals

STORED = (10_000, 100_000)
OWN_GAMES = 200
SAMPLES = 220
PAGES = {"home": "/", "profile": "/profile", "daily": "/daily"}
# Reads no game. Each sample is divided by one of these, so that the machine's drift cancels out.
YARDSTICK = "/how-to-play"


async def _costs(
    url: str, cookie: str, tables: list[fixtures.Table]
) -> dict[str, tuple[float, float]]:
    """For each kind of work, its median in milliseconds and in yardsticks."""
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in ("move", *PAGES)}
    pairs = await open_pairs(url, tables)
    async with httpx.AsyncClient(base_url=url, headers={"Cookie": cookie}, trust_env=False) as web:

        async def fetch(path: str) -> float:
            start = time.perf_counter()
            (await web.get(path)).raise_for_status()
            return time.perf_counter() - start

        for pair in pairs:
            while not pair.is_done:
                yardstick = await fetch(YARDSTICK)
                for name, taken in samples.items():
                    seconds = await (fetch(PAGES[name]) if name in PAGES else pair.move())
                    taken.append((seconds * 1000, seconds / yardstick))
    await close_pairs(pairs)
    return {
        name: (median(ms for ms, _ in taken), median(relative for _, relative in taken))
        for name, taken in samples.items()
    }


def run(scale: float) -> None:
    regular = Player.objects.create()
    fixtures.finished_games(2 * OWN_GAMES, regular)
    regular_cookie, games = fixtures.cookie_of(regular), max(1, round(SAMPLES * scale / 22))
    costs = []
    with serving() as server:
        for stored in STORED:
            fixtures.finished_games(round(stored * scale) - Game.objects.count())
            totals.count_everything()  # Or the server would be catching up as it is measured.
            costs.append(asyncio.run(_costs(server.url, regular_cookie, fixtures.tables(games))))
    few, many = costs
    for name, (milliseconds, relative) in many.items():
        print(
            f"{name}, {STORED[0] * scale:,.0f} to {STORED[1] * scale:,.0f} games: "
            f"{few[name][0]:.1f} to {milliseconds:.1f} ms; {relative / few[name][1]:.2f} times"
        )
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for table in ("games_guess", "games_seat", "games_game"):
                cursor.execute(
                    f"SELECT pg_total_relation_size(%s) / count(*) FROM {table}", [table]
                )
                print(f"{table}: {cursor.fetchone()[0]} bytes a row, with its indexes")
