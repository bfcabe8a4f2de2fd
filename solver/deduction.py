"""What count clues prove about the secret, with no help from the dictionary."""

from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from solver.clues import History, Move
from solver.spelling import WORD_LENGTH

Bags = NDArray[np.uint8]


@cache
def _all_bags() -> Bags:
    """Every choice of five letters, order ignored: a row per letter, holding its copies in each."""
    choices = combinations_with_replacement(range(26), WORD_LENGTH)
    letters = np.frombuffer(bytes(chain.from_iterable(choices)), dtype=np.uint8)
    by_place = letters.reshape(-1, WORD_LENGTH).T.copy()
    return np.stack([(by_place == letter).sum(axis=0, dtype=np.uint8) for letter in range(26)])


def _fits(bags: Bags, move: Move) -> NDArray[np.bool_]:
    shared = np.zeros(bags.shape[1], dtype=np.uint8)
    for letter in set(move.word):
        copies = bags[ascii_lowercase.index(letter)]
        for copy in range(move.word.count(letter)):
            shared += (copies > copy).view(np.uint8)
    fits: NDArray[np.bool_] = shared == move.clue
    return fits


@lru_cache(maxsize=8192)
def _proven(history: tuple[Move, ...]) -> tuple[tuple[str, int], ...]:
    if not history:
        return ()
    bags = _all_bags()
    fits = _fits(bags, history[0])
    for move in history[1:]:
        fits &= _fits(bags, move)
    fitting = np.flatnonzero(fits)
    if len(fitting) == 0:
        raise ValueError("No five letters fit these clues.")
    # Most letters are cleared by a small sample, which saves reading every fitting bag for them.
    suspects = np.flatnonzero(bags[:, fitting[:: len(fitting) // 64 + 1]].min(axis=1))
    least = ((ascii_lowercase[letter], int(bags[letter][fitting].min())) for letter in suspects)
    return tuple((letter, copies) for letter, copies in least if copies)


def proven_letters(history: History) -> dict[str, int]:
    """The least copies of each letter that all five-letter strings fitting the clues hold."""
    return dict(_proven(tuple(history)))


def absent_letters(history: History) -> list[str]:
    """The letters of the guesses that scored nothing."""
    return sorted({letter for move in history if move.clue == 0 for letter in move.word})
