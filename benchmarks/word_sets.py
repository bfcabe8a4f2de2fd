"""The computer's speed and strength in every word set, and the memory that they all take.

python -m benchmarks.word_sets [PART...] [--language L] [--length N] [--scale S]

It needs Linux, and fails if a figure misses its bar.
"""

import argparse
import gc
import math
import random
import resource
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

import numpy as np

from solver.calibration import USUAL_ROWS, calibration_of, puzzle_rows
from solver.clues import Move, RuleSet
from solver.computer import LEVELS, next_guess, play_out
from solver.definitions import define
from solver.hints import STEPS, Position
from solver.lexicon import Lexicon, current_lexicon, obscure_words, spelling_of
from solver.review_process import Case, build_review
from solver.rulesets import COLOURS, COUNTS, RULE_SETS
from solver.word_sets import DEFAULT_LENGTH, LENGTHS, WordSet, every_word_set, languages

MOST_MS = 100
LEAST_LEAD = 0.5
PAR_TOLERANCE = 0.5
MOST_MB = 200
# Games in each word set, before `--scale`.
TIMED_GAMES, LEVEL_GAMES, LEAD_GAMES, PUZZLES, PAR_GAMES = 4, 30, 500, 300, 800
# Of some 400 pars, a few miss by chance. One that misses is judged on this many new games.
RETRIAL_GAMES = 5000


class Result(NamedTuple):
    text: str
    is_met: bool = True


def deals(lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """The everyday words in a fixed shuffle, over and over, each time with another seed."""
    return enumerate(cycle(random.Random(2).sample(lexicon.everyday, len(lexicon.everyday))))


def games_of(lexicon: Lexicon, rules: RuleSet, level: int, count: float) -> list[list[Move]]:
    dealt = islice(deals(lexicon), math.ceil(count))
    return [play_out(lexicon, rules, level, secret, seed) for seed, secret in dealt]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def speed(words: WordSet, scale: float) -> Result:
    """The 99th percentile of the slowest opponent and of the slowest step of a hint."""
    lexicon, pars = current_lexicon(words), calibration_of(words).pars
    opponents: list[tuple[RuleSet, int | None, int | None]] = [
        *((rules, level, None) for rules in RULE_SETS.values() for level in LEVELS),
        *((COUNTS, None, par) for par in (pars[0], pars[-1])),
    ]
    moves, hints, reviews = [], [], []
    for rules, level, par in opponents:
        move_times, games = [], []
        for seed, secret in islice(deals(lexicon), math.ceil(TIMED_GAMES * scale)):
            games.append(game := play_out(lexicon, rules, level, secret, seed, par=par))
            move_times += [
                milliseconds(partial(next_guess, lexicon, rules, level, game[:made], seed, par=par))
                for made in range(len(game))
            ]
        moves.append(np.percentile(move_times, 99))
        if level == 1:
            # A secret that a person chose leaves the most words to weigh.
            so_far = [game[:made] for game in games for made in range(len(game))]
            for step in STEPS:
                times = [
                    milliseconds(partial(step, Position(lexicon, rules, h, False))) for h in so_far
                ]
                hints.append(np.percentile(times, 99))
            game = games[0]
            case = Case(
                rules.name, tuple(game), game[-1].word, 0, None, False, language=words.language.code
            )
            reviews.append(milliseconds(partial(build_review, lexicon, case)))
    text = f"a move {max(moves):.0f} ms, a hint {max(hints):.0f} ms, a review {max(reviews):.0f} ms"
    return Result(text, bool(max(moves + hints) < MOST_MS))


def levels(words: WordSet, scale: float) -> Result:
    """Each level's mean. Level 3's lead matters at the usual length, which gets more games."""
    lexicon, is_usual = current_lexicon(words), words.length == DEFAULT_LENGTH
    means = {}
    for rules in RULE_SETS.values():
        count = scale * (LEAD_GAMES if is_usual and rules is COUNTS else LEVEL_GAMES)
        means[rules.name] = [mean(map(len, games_of(lexicon, rules, n, count))) for n in LEVELS]
    text = "; ".join(
        f"{name} {', '.join(f'{one:.2f}' for one in three)}" for name, three in means.items()
    )
    _, steady, sharp = means[COUNTS.name]
    if not is_usual:
        return Result(text)
    return Result(f"{text}; Level 3 leads by {steady - sharp:.2f}", steady - sharp >= LEAST_LEAD)


def pars(words: WordSet, scale: float) -> Result:
    """Every par on offer, and the one that is furthest from its mean."""
    lexicon, misses = current_lexicon(words), []
    for par in calibration_of(words).pars:
        dealt = deals(lexicon)
        for games in (PAR_GAMES, RETRIAL_GAMES):
            lengths = [
                len(play_out(lexicon, COUNTS, None, secret, seed, par=par))
                for seed, secret in islice(dealt, math.ceil(games * scale) + 1)
            ]
            if abs(mean(lengths) - par) <= PAR_TOLERANCE:
                break
        error = stdev(lengths) / math.sqrt(len(lengths))
        text = f"par {par} needs {mean(lengths):.2f} ± {error:.2f} in {len(lengths)} games"
        misses.append((abs(mean(lengths) - par), text))
    miss, text = max(misses)
    return Result(f"at worst, {text}", miss <= PAR_TOLERANCE)


def rows(words: WordSet, scale: float) -> Result:
    """How often Level 2 solves a colour puzzle."""
    lengths = [len(game) for game in games_of(current_lexicon(words), COLOURS, 2, PUZZLES * scale)]
    shares = (
        f"{mean(length <= limit for length in lengths):.1%} in {limit} rows"
        for limit in sorted({USUAL_ROWS, puzzle_rows(words)})
    )
    return Result(", ".join(shares))


def resident_mb() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def serve(words: WordSet) -> None:
    """All that a server loads for a word set, and what its review process loads besides."""
    lexicon = current_lexicon(words)
    _, secret = next(deals(lexicon))
    _ = lexicon.digest, obscure_words(words), spelling_of(secret, words), define(secret, words)
    game = play_out(lexicon, COUNTS, None, secret, 0, par=calibration_of(words).pars[-1])
    for made in range(len(game)):
        COUNTS.knowledge(game[:made], words.alphabet)
    for rules in RULE_SETS.values():
        moves = tuple(play_out(lexicon, rules, 3, secret, 0))
        STEPS[-1](Position(lexicon, rules, moves[:1], dealt=False))
        build_review(
            lexicon, Case(rules.name, moves, secret, 0, None, False, language=words.language.code)
        )


def memory(word_sets: Sequence[WordSet]) -> Result:
    unplayed, before = current_lexicon.cache_info().currsize, resident_mb()
    for words in word_sets:
        serve(words)
    grown = resident_mb() - before
    text = f"{unplayed} word sets loaded at the start; {grown:.0f} MB more after {len(word_sets)}"
    return Result(text, not unplayed and grown < MOST_MB)


BY_WORD_SET = {part.__name__: part for part in (speed, levels, pars, rows)}


def results(
    parts: Sequence[str], word_sets: Sequence[WordSet], scale: float
) -> Iterator[tuple[str, Result]]:
    if "memory" in parts:  # First, while nothing is loaded.
        yield "memory", memory(word_sets)
    for name in filter(parts.__contains__, BY_WORD_SET):
        for words in word_sets:
            yield f"{name} {words}", BY_WORD_SET[name](words, scale)


def main() -> None:
    known = ["memory", *BY_WORD_SET]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(known)}")
    parser.add_argument("--language", choices=languages(), help="default: all")
    parser.add_argument("--length", type=int, choices=LENGTHS, help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the games played")
    options = parser.parse_args()
    if set(options.parts) - set(known) or options.scale <= 0:
        parser.error(f"The parts are {', '.join(known)}, and the scale must be above 0.")
    word_sets = [
        words
        for words in every_word_set()
        if options.language in {None, words.language.code}
        and options.length in {None, words.length}
    ]
    missed = []
    for name, result in results(options.parts or known, word_sets, options.scale):
        print(f"{name}: {result.text}{'' if result.is_met else ' (MISSED)'}", flush=True)
        missed += [] if result.is_met else [name]
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
