"""Moves a second with no pause between them, beside the baseline's."""

import asyncio
import time
from statistics import median

from benchmarks.load import fixtures
from benchmarks.load.clients import Pair, close_pairs, heard, open_pairs
from benchmarks.site import serving

ROUNDS = 5
GAMES_A_ROUND = 64
GAMES_AT_ONCE = 32


async def _moves_a_second(url: str, tables: list[fixtures.Table], *, bare: bool) -> float:
    pairs = await open_pairs(url, tables, bare=bare)

    async def play(batch: list[Pair]) -> None:
        for pair in batch:
            while not pair.is_done:
                await pair.move()
            assert bare or pair.clients[0].status == "finished"

    start = time.perf_counter()
    await asyncio.gather(*(play(pairs[n::GAMES_AT_ONCE]) for n in range(GAMES_AT_ONCE)))
    seconds = time.perf_counter() - start
    await close_pairs(pairs)
    return sum(pair.moves for pair in pairs) / seconds


def run(scale: float) -> None:
    games = max(1, round(GAMES_A_ROUND * scale))
    with serving("benchmarks.load.baseline") as server:
        # In turn, so that whatever else the machine is doing falls on both.
        rounds = [
            [
                asyncio.run(_moves_a_second(server.url, fixtures.tables(games), bare=bare))
                for bare in (False, True)
            ]
            for _ in range(ROUNDS)
        ]
    game, baseline = (median(rates) for rates in zip(*rounds, strict=True))
    ratios = sorted(ours / theirs for ours, theirs in rounds)
    print(
        f"Saturation: {game:.0f} moves a second, baseline {baseline:.0f}; ratio "
        f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}); {heard['error']} errors"
    )
