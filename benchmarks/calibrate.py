"""The carelessness that gives each par, for solver/even_match.py: python -m benchmarks.calibrate"""

from itertools import count
from statistics import mean

import numpy as np
from tqdm import tqdm

from solver.clues import Move
from solver.computer import PARS, even_guess
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC

# These reach just past both ends of PARS, and are closest together where the curve bends.
TRIED = (1, 1.5, 2, 3, 4.5, 6, 9, 12, 15, 18, 22, 26)
DEGREE = 4


def guesses_needed(secret: str, seed: int, carelessness: float) -> int:
    history: list[Move] = []
    while not history or history[-1].word != secret:
        word = even_guess(current_lexicon(CLASSIC), history, seed, carelessness)
        history.append(Move(word, COUNTS.clue(word, secret)))
    return len(history)


def main() -> None:
    secrets = current_lexicon(CLASSIC).everyday
    seeds = count(len(secrets))  # Not those with which `benchmarks.levels` checks the result.
    means = [
        mean(guesses_needed(secret, next(seeds), carelessness) for secret in secrets)
        for carelessness in tqdm(TRIED, leave=False, disable=None)
    ]
    # One smooth curve through all the means has less chance error than any of them.
    curve = np.polynomial.Polynomial.fit(TRIED, means, DEGREE)
    points = np.linspace(TRIED[0], TRIED[-1], 1000)
    found = {par: round(float(np.interp(par, curve(points), points)), 1) for par in PARS}
    print("Means:", ", ".join(f"{c}: {m:.2f}" for c, m in zip(TRIED, means, strict=True)))
    print("CARELESSNESS =", found)


if __name__ == "__main__":
    main()
