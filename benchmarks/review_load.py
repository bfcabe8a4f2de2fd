"""Moves on a real server, with and without reviews going on: python -m benchmarks.review_load"""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import tests.support.players
import tests.support.server
from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC

ROUNDS = 4
REVIEWS_PER_ROUND = 7
LIMITS = {"WORDGAME_LIMIT_COMMANDS": "100000/minute"}

# The tests' helpers have no annotations.
support: Any = tests.support
words = iter(current_lexicon(CLASSIC).everyday[::-1])


def new_match(url: str) -> Any:
    return support.players.Match(
        *(support.players.RemotePlayer(url) for _ in range(2)), ("aalii", "aalii")
    )


def play_a_turn_each(match: Any, number: int) -> list[float]:
    times = []
    for player in (match.first, match.second):
        start = time.perf_counter()
        player.do(match.code, "guess", word=next(words), number=number)
        times.append((time.perf_counter() - start) * 1000)
    return times


def main() -> None:
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    quiet: list[float] = []
    busy: list[float] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        support.server.Server(Path(folder), **LIMITS) as site,
    ):
        for _ in range(ROUNDS):
            finished = [new_match(site.url) for _ in range(REVIEWS_PER_ROUND)]
            for match in finished:
                for number in range(1, 16):
                    quiet += play_a_turn_each(match, number)
                match.first.do(match.code, "leave")
            alone = finished.pop()
            start = time.perf_counter()
            assert alone.first.get(f"/g/{alone.code}/review").status_code == 200
            print(f"A review page, with nothing else going on: {time.perf_counter() - start:.2f} s")
            match = new_match(site.url)
            with ThreadPoolExecutor(2) as pool:
                asked = [pool.submit(m.first.get, f"/g/{m.code}/review") for m in finished]
                for number in range(1, 16):
                    if not all(request.done() for request in asked):
                        busy += play_a_turn_each(match, number)
            assert all(request.result().status_code == 200 for request in asked)
    for name, times in (("No reviews", quiet), ("Reviews back to back", busy)):
        p95 = quantiles(times, n=20)[-1]
        print(f"{name}: {len(times)} moves, median {median(times):.0f} ms, p95 {p95:.0f} ms")


if __name__ == "__main__":
    main()
