"""What it is worth to start a duel between equal solvers, with and without equal turns.

python -m benchmarks.fairness [--games N] [--level N] [--seed N]
"""

import argparse
import math
import random
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import mean, stdev

from tqdm import trange

from games import rules
from games.rules import Duel, Side
from solver.clues import RuleSet
from solver.computer import LEVELS, next_guess
from solver.lexicon import current_lexicon
from solver.rulesets import RULE_SETS
from solver.word_sets import CLASSIC

DRAW = 0.5
# With equal turns, the starter's share of the points should lie between these.
FAIR = (0.49, 0.51)
# No game here has a clock.
NOW = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Share:
    """The starter's share of the points, its standard error, and the share of games drawn."""

    points: float
    error: float
    draws: float


def starters_points(rule_set: RuleSet, equal_turns: bool, level: int, rng: random.Random) -> float:
    """One game. The starter, each side's secret and each side's seed are all drawn separately."""
    lexicon, seeds = current_lexicon(CLASSIC), (rng.getrandbits(63), rng.getrandbits(63))
    duel = Duel(rule_set, (Side(), Side()), starter=rng.randrange(2), equal_turns=equal_turns)
    for locking in (0, 1):
        duel = rules.lock(duel, locking, rng.choice(lexicon.everyday), lexicon, NOW)
    while (seat := duel.turn) is not None:
        moves = duel.sides[seat].moves
        word = next_guess(lexicon, rule_set, level, moves, seeds[seat])
        duel = rules.guess(duel, seat, word, len(moves) + 1, lexicon, NOW)
    assert duel.ending
    return DRAW if duel.ending.winner is None else float(duel.ending.winner == duel.starter)


def starters_share(
    rule_set: RuleSet, equal_turns: bool, level: int, games: int, seed: int
) -> Share:
    rng = random.Random(f"{seed}:{rule_set.name}:{equal_turns}:{level}")
    points = [
        starters_points(rule_set, equal_turns, level, rng)
        for _ in trange(games, leave=False, disable=None)
    ]
    return Share(mean(points), stdev(points) / math.sqrt(games), points.count(DRAW) / games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--level", type=int, default=2, choices=LEVELS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be at least 2")
    for rule_set in RULE_SETS.values():
        for equal_turns in (False, True):
            share = starters_share(rule_set, equal_turns, **vars(options))
            verdict = "within" if FAIR[0] <= share.points <= FAIR[1] else "outside"
            print(
                f"{rule_set.name}, {'equal turns' if equal_turns else 'classic'}: "
                f"the starter takes {share.points:.2%} (standard error {share.error:.2%}), "
                f"{verdict} {FAIR[0]:.0%} to {FAIR[1]:.0%}; draws {share.draws:.2%}"
            )


if __name__ == "__main__":
    main()
