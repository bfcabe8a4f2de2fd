"""Write calibration.toml for each word set whose lists have changed since it was last measured.

A word set takes about 15 seconds. Every game is seeded, so equal lists give equal figures.
"""

import argparse
import math
import random
from collections.abc import Iterator
from itertools import count, cycle
from statistics import mean

import numpy as np

from solver.calibration import FILE, Calibration, Spread, calibration_of
from solver.clues import Move, RuleSet
from solver.computer import LEVELS, even_guess, play_out
from solver.even_match import FORM
from solver.lexicon import Lexicon, Tier, current_lexicon
from solver.review import review
from solver.rulesets import COUNTS, RULE_SETS
from solver.word_sets import DEFAULT_LENGTH, LENGTHS, every_word_set, languages

# The gentlest opponent is at least this careless, and its par at least this high: a long word is
# easy for the computer, and not for a person.
GENTLE_CARELESSNESS, GENTLE_PAR = 24.0, 18
# In the search for that par, each step plays this many games and multiplies the carelessness.
TRIAL_GAMES, STEP, MOST_STEPS = 80, 1.25, 8
DEGREE = 3
# With fewer everyday words than this the curve flattens out, so it needs more bends and more games.
FEW_WORDS, BENT_DEGREE, MORE_GAMES = 300, 5, 3
# Far from the seeds with which the benchmarks check the result.
FIRST_SEED = 1_000_000
REVIEWED_GAMES = 50

Deals = Iterator[tuple[str, int]]


def guesses_needed(lexicon: Lexicon, deals: Deals, carelessness: float) -> int:
    secret, seed = next(deals)
    history: list[Move] = []
    while not history or history[-1].word != secret:
        word = even_guess(lexicon, history, seed, carelessness)
        history.append(Move(word, COUNTS.clue(word, secret)))
    return len(history)


def most_careless(lexicon: Lexicon, deals: Deals) -> float:
    """Enough to reach just past the gentlest par."""
    for step in range(1, MOST_STEPS + 1):
        carelessness = GENTLE_CARELESSNESS * STEP**step
        needed = mean(guesses_needed(lexicon, deals, carelessness) for _ in range(TRIAL_GAMES))
        if needed > GENTLE_PAR + 1:
            break
    return carelessness


def carelessness_by_par(lexicon: Lexicon, games: int) -> dict[int, float]:
    """From one smooth curve through games at every carelessness, which evens out their luck."""
    secrets = random.Random(1).sample(lexicon.everyday, len(lexicon.everyday))
    deals = zip(cycle(secrets), count(FIRST_SEED))
    degree, games = (
        (BENT_DEGREE, games * MORE_GAMES) if len(secrets) < FEW_WORDS else (DEGREE, games)
    )
    # The curve is nearly straight on this scale. It is least sure at its ends, so they get most.
    low, high = math.log(FORM), math.log(FORM + most_careless(lexicon, deals))
    scale = low + (high - low) * np.sin(np.linspace(0, math.pi / 2, games)) ** 2
    tried = np.exp(scale) - FORM
    needed = [guesses_needed(lexicon, deals, carelessness) for carelessness in tried]
    means = np.maximum.accumulate(np.polynomial.Polynomial.fit(scale, needed, degree)(scale))
    gentlest = max(GENTLE_PAR, round(np.interp(GENTLE_CARELESSNESS, tried, means)))
    pars = range(math.ceil(means[0]), min(gentlest, math.floor(means[-1])) + 1)
    return {par: round(float(np.interp(par, means, tried)), 1) for par in pars}


def skill_of(lexicon: Lexicon, rules: RuleSet, level: int) -> Spread:
    """Against common secrets, as in a rated game."""
    common = [*lexicon.words_of(Tier.EVERYDAY), *lexicon.words_of(Tier.FAMILIAR)]
    skills = []
    for seed, secret in enumerate(random.Random(1).choices(common, k=REVIEWED_GAMES)):
        moves = play_out(lexicon, rules, level, secret, seed)
        verdicts = review(lexicon, rules, moves, secret, common=True)
        skills.append(round(mean(verdict.skill for verdict in verdicts)))
    return Spread.of(skills)


def measure(lexicon: Lexicon, games: int) -> Calibration:
    may_be_rated = lexicon.word_set.length == DEFAULT_LENGTH
    skills = {
        name: {level: skill_of(lexicon, rules, level) for level in LEVELS}
        for name, rules in RULE_SETS.items()
        if may_be_rated
    }
    return Calibration(lexicon.digest, carelessness_by_par(lexicon, games), skills)


def as_toml(calibration: Calibration) -> str:
    lines = [
        "# Written by scripts/calibrate.py. solver/calibration.py says what each figure is.",
        f'digest = "{calibration.digest}"',
        "\n[carelessness]",
        *(f"{par} = {figure}" for par, figure in calibration.carelessness.items()),
    ]
    for rules, by_level in calibration.skills.items():
        lines += [f"\n[skills.{rules}]", *(f"{n} = {list(one)}" for n, one in by_level.items())]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=languages(), help="default: all")
    parser.add_argument("--length", type=int, choices=LENGTHS, help="default: all")
    parser.add_argument("--games", type=int, default=3000, help="Even matches in each word set")
    parser.add_argument("--again", action="store_true", help="even if the lists have not changed")
    options = parser.parse_args()
    for words in every_word_set():
        is_chosen = options.language in {None, words.language.code}
        if not (is_chosen and options.length in {None, words.length}):
            continue
        lexicon, path = current_lexicon(words), words.folder / FILE
        if options.again or not path.exists() or calibration_of(words).digest != lexicon.digest:
            calibration = measure(lexicon, options.games)
            path.write_text(as_toml(calibration), encoding="utf-8")
            print(f"{words}: pars {calibration.pars[0]} to {calibration.pars[-1]}", flush=True)


if __name__ == "__main__":
    main()
