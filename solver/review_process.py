"""A whole review, in no language, worked out in a process of its own.

On a thread it would hold the interpreter, and slow the moves of everyone on that server. Each
server starts the process when it is first asked for a review.
"""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from statistics import mean

from solver.clues import Move
from solver.computer import play_out
from solver.lexicon import Lexicon, Tier
from solver.review import Verdict, rarest_counted, review, secrets_up_to
from solver.review_moments import TurningPoint, best_moment, turning_points
from solver.rulesets import RULE_SETS
from solver.word_sets import DEFAULT_LANGUAGE, WordSet, word_set

_starting = threading.Lock()
# Enough for the word sets that are busy at one time, at up to 4 MB each.
_parse = lru_cache(maxsize=8)(Lexicon.parse)


@dataclass(frozen=True)
class Case:
    """One side of a finished game."""

    rules: str
    moves: tuple[Move, ...]
    secret: str = field(repr=False)
    seed: int
    # The number of the guess that was known to be the last: a puzzle's, or with equal turns.
    guess_limit: int | None
    hard: bool
    # The site chose the secret, from the everyday words.
    dealt: bool = False
    # How many of the first guesses came from another game. They are not advised on, or averaged.
    carried: int = 0
    # The numbers of the guesses before which a hint was given.
    hinted: frozenset[int] = frozenset()
    # The secret had to be an everyday or familiar word.
    common: bool = False
    equal_turns: bool = False
    language: str = DEFAULT_LANGUAGE
    # Its setter was free to choose a secret that the dictionary lacks.
    any_word: bool = False

    @property
    def word_set(self) -> WordSet:
        return word_set(self.language, len(self.secret))


@dataclass(frozen=True)
class Review:
    """Readers of every language share it, through a cache."""

    case: Case
    unlisted: bool
    # How many words the dictionary has, the last tier that counts, and how many words do.
    words: int
    rarest: Tier
    counted: int
    skill: int | None
    luck: int | None
    verdicts: list[Verdict]
    turning_points: list[TurningPoint]
    # The number of a guess.
    best_moment: int | None
    level_3: list[Move]


def analyse(lexicon: Lexicon, case: Case) -> tuple[Review, float]:
    """`build_review` in the review process, and the processor time that it took. It waits."""

    def ask() -> tuple[Review, float]:
        with _starting:
            process = _process()
        return process.submit(_build_from_dump, lexicon.dump(), case).result()

    try:
        return ask()
    except BrokenProcessPool:  # It was killed, so start another.
        _process.cache_clear()
        return ask()


@cache
def _process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _stay_in_the_background)


def _stay_in_the_background() -> None:
    """Give way to the server, leave Ctrl+C to it, and end when it does, however that happens."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    if hasattr(os, "nice"):
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _build_from_dump(dumped_lexicon: str, case: Case) -> tuple[Review, float]:
    start = time.thread_time()
    return build_review(_parse(dumped_lexicon, case.word_set), case), time.thread_time() - start


def build_review(lexicon: Lexicon, case: Case) -> Review:
    rules, secret = RULE_SETS[case.rules], case.secret
    rarest = rarest_counted(lexicon, secret, case.dealt, case.common)
    verdicts = review(
        lexicon, rules, case.moves, secret, case.guess_limit, case.hard, case.dealt, case.common
    )
    carried, own = verdicts[: case.carried], verdicts[case.carried :]
    verdicts = [replace(verdict, better=None, comparison=None) for verdict in carried] + own
    judged = [verdict for verdict in own if not verdict.past_the_list]
    lucks = [verdict.luck for verdict in judged if verdict.luck is not None]
    return Review(
        case=case,
        unlisted=secret not in lexicon,
        words=len(lexicon.words),
        rarest=rarest,
        counted=len(secrets_up_to(lexicon, rarest)),
        skill=round(mean(verdict.skill for verdict in judged)) if judged else None,
        luck=round(mean(lucks)) if lucks else None,
        verdicts=verdicts,
        turning_points=turning_points(lexicon, rules, verdicts, rarest),
        best_moment=best_moment(verdicts, {*range(1, case.carried + 1), *case.hinted}),
        level_3=[*play_out(lexicon, rules, 3, secret, case.seed)],
    )
