"""What proving letters, and ruling them out, costs per move: python -m benchmarks.deduction"""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial, reduce
from itertools import combinations_with_replacement
from operator import and_
from statistics import mean, quantiles
from string import ascii_lowercase

from benchmarks.samples import games, some_everyday_words
from solver.clues import History
from solver.deduction import proven_letters
from solver.rulesets import COUNTS

BAGS = ["".join(bag) for bag in combinations_with_replacement(ascii_lowercase, 5)]


def brute_force(history: History) -> dict[str, int]:
    fitting = (bag for bag in BAGS if all(COUNTS.clue(w, bag) == clue for w, clue in history))
    return dict(reduce(and_, map(Counter, fitting)))


def milliseconds(prove: Callable[[History], dict[str, int]], history: History) -> float:
    start = time.perf_counter()
    prove(history)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    proven = partial(proven_letters, alphabet=ascii_lowercase)
    # Level 1 plays long games, like a person. Each position counts once, so none is cached.
    played = games(1, some_everyday_words(300))
    positions = list(dict.fromkeys(tuple(g[:n]) for g in played for n in range(1, len(g) + 1)))
    print(f"First call, with its table: {milliseconds(proven, positions.pop()):.0f} ms")
    ours = [milliseconds(proven, position) for position in positions]
    print(f"{len(ours)} moves: mean {mean(ours):.2f} ms, p99 {quantiles(ours, n=100)[-1]:.2f} ms")
    step = len(positions) // 20
    plain = [milliseconds(brute_force, position) for position in positions[::step]]
    print(f"{mean(plain) / mean(ours[::step]):.0f} times as fast as plain Python on the same moves")


if __name__ == "__main__":
    main()
