"""Level 3's speed and memory, and the review's speed: python -m benchmarks.level_3"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.samples import games, some_everyday_words
from solver.clues import History
from solver.computer import next_guess, play_out
from solver.evaluation import fitting
from solver.lexicon import Lexicon, current_lexicon
from solver.review import review
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC

# Run in a new process. Its peak memory is read before and after everything the solver loads.
COLD_START = """
import resource, time, numpy
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
before, start = peak(), time.perf_counter()
from solver import computer, deduction, definitions, lexicon, review, rulesets
from solver.word_sets import CLASSIC
words = lexicon.current_lexicon(CLASSIC)
game = computer.play_out(words, rulesets.COUNTS, 3, "clerk", 0)
deduction.proven_letters(game, CLASSIC.alphabet), definitions.define("clerk", CLASSIC)
loaded = time.perf_counter() - start
review.review(words, rulesets.COUNTS, game, "clerk")
print(f"Loaded in {loaded:.2f} s; {peak() - before:.0f} MB at the peak, with a review")
"""


def plain_greedy(history: History) -> str:
    """The baseline: every accepted word against every word that fits, for the most even split."""
    lexicon = current_lexicon(CLASSIC)
    field = fitting(lexicon, COUNTS, history, history)
    if len(field) <= 2:
        return lexicon.words[int(field[0])]
    squares = []
    for guesses in np.array_split(np.arange(len(lexicon.words)), len(field) // 100 + 1):
        clues = COUNTS.clues(lexicon.table, guesses, field)
        squares.append(sum((clues == clue).sum(axis=1) ** 2 for clue in range(6)))
    return lexicon.words[int(np.concatenate(squares).argmin())]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def main() -> None:
    subprocess.run([sys.executable, "-c", COLD_START], check=True)
    lexicon = current_lexicon(CLASSIC)
    changed = Lexicon.parse(
        lexicon.dump() + "\nzzzzz2", CLASSIC
    )  # The book does not match this one.
    played = list(enumerate(games(3, some_everyday_words(60))))
    positions = [(seed, game[:made]) for seed, game in played for made in range(len(game))]
    next_guess(changed, COUNTS, 3, [], 0)
    times = np.array(
        [
            [
                milliseconds(partial(next_guess, lexicon, COUNTS, 3, history, seed)),
                milliseconds(partial(next_guess, changed, COUNTS, 3, history, seed)),
                milliseconds(partial(plain_greedy, history)),
            ]
            for seed, history in positions
        ]
    )
    for name, column in zip(("With the book", "Live search", "Plain greedy"), times.T, strict=True):
        print(
            f"{name}: mean {column.mean():.3f} ms, p99 {np.percentile(column, 99):.2f} ms, "
            f"{times[:, 2].mean() / column.mean():.0f} times the baseline's speed"
        )

    def review_both(*sides: History) -> None:
        for side in sides:
            review(lexicon, COUNTS, side[:15], side[-1].word)
            play_out(lexicon, COUNTS, 3, side[-1].word, 0)

    long = [game for game in games(1, some_everyday_words(120)) if len(game) >= 15]
    reviews = [milliseconds(partial(review_both, *long[n : n + 2])) for n in range(0, 40, 2)]
    print(
        f"Review of 15 guesses a side: mean {np.mean(reviews):.0f} ms, worst {max(reviews):.0f} ms"
    )


if __name__ == "__main__":
    main()
