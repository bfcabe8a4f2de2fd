"""Playing every secret once and summing up, for the `solver_bench` command."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from tqdm import tqdm

from solver.book import Book
from solver.clues import Move, RuleSet
from solver.computer import next_guess
from solver.lexicon import Lexicon, Tier
from solver.word_sets import WordSet

# The search for a given list is sized to this much work: guesses, times secrets, times width.
WORK_PER_OPENING = 1.2e9
WIDEST = 150
OPENINGS_TRIED = 16


@dataclass
class Run:
    games: list[list[str]] = field(default_factory=list)
    move_seconds: list[float] = field(default_factory=list)

    def report(self) -> str:
        lengths = Counter(len(game) for game in self.games)
        total = sum(map(len, self.games))
        ((commonest, tallest),) = lengths.most_common(1)
        mean, p50, p99, slowest = 1000 * np.array(
            [np.mean(self.move_seconds), *np.percentile(self.move_seconds, [50, 99, 100])]
        )
        return "\n".join(
            [
                f"games: {len(self.games)}",
                f"mean: {total / len(self.games):.4f} ({total} guesses in all)",
                f"worst: {max(lengths)}",
                *(
                    f"{n:3} {lengths[n]:6} {'#' * -(-50 * lengths[n] // tallest)}"
                    for n in range(1, max(lengths) + 1)
                ),
                f"move ms: average {mean:.3f}, p50 {p50:.3f}, p99 {p99:.3f}, max {slowest:.3f}",
                f"standard deviation: {np.std([len(game) for game in self.games]):.4f}",
                f"largest share: {tallest / len(self.games):.1%} (guess {commonest})",
            ]
        )


def read_list(path: Path, word_set: WordSet) -> list[str]:
    """Words separated by white space. A repeated word counts once."""
    words = []
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), start=1):
        for entry in line.split():
            word = word_set.language.fold(entry)
            if not word_set.can_spell(word):
                what = f"a word of {word_set.length} letters"
                raise ValueError(f"{path}, line {number}: {entry[:20]!r} is not {what}")
            words.append(word)
    if not words:
        raise ValueError(f"{path} has no words")
    return list(dict.fromkeys(words))


def lexicon_of_lists(secrets: Sequence[str], guesses: Sequence[str], word_set: WordSet) -> Lexicon:
    """Every secret is as likely as any other, and no word is crude or unfamiliar."""
    tiers = dict.fromkeys(guesses, Tier.GUESS_ONLY) | dict.fromkeys(secrets, Tier.EVERYDAY)
    return Lexicon(tiers, word_set)


def book_for(lexicon: Lexicon, rules: RuleSet) -> Book:
    from solver.book_search import build_book  # Only this needs Numba.

    width = int(np.clip(WORK_PER_OPENING / len(lexicon.words) / len(lexicon.everyday), 4, WIDEST))
    return build_book(lexicon, rules, width=width, tried=OPENINGS_TRIED, kept=1)


def play_all(
    lexicon: Lexicon,
    rules: RuleSet,
    level: int | None,
    secrets: Sequence[str],
    seed: int,
    book: Book | None,
    *,
    par: int | None = None,
) -> Run:
    run = Run()
    next_guess(lexicon, rules, level, [], seed, book, par=par)  # Loading is not a move.
    for secret in tqdm(secrets, desc="Playing", unit="game"):
        history: list[Move] = []
        while not history or history[-1].word != secret:
            start = time.perf_counter()
            word = next_guess(lexicon, rules, level, history, seed, book, par=par)
            run.move_seconds.append(time.perf_counter() - start)
            history.append(Move(word, rules.clue(word, secret)))
        run.games.append([move.word for move in history])
    return run
