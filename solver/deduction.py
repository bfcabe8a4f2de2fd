"""What count clues prove about the secret, with no help from the dictionary.

A bag is a choice of five letters, order ignored. A set of bags is an integer with a bit for each.
"""

from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.clues import History, Move
from solver.spelling import WORD_LENGTH

# Only a game's first guesses are cached, which bounds the caches' keys and the recursion.
CACHED_GUESSES = 64


@cache
def _all_bags() -> NDArray[np.uint8]:
    """A row for each bag, holding its letters' character codes in order."""
    choices = combinations_with_replacement(ascii_lowercase.encode(), WORD_LENGTH)
    return np.frombuffer(bytes(chain.from_iterable(choices)), np.uint8).reshape(-1, WORD_LENGTH)


@cache
def _holding(letter: str, copies: int) -> int:
    """The bags with at least this many of a letter."""
    bags, code = _all_bags(), ord(letter)
    runs = (bags[:, n : n + copies] for n in range(WORD_LENGTH - copies + 1))
    holds = np.any([(run[:, 0] == code) & (run[:, -1] == code) for run in runs], axis=0)
    return int.from_bytes(np.packbits(holds, bitorder="little").tobytes(), "little")


def _copies(word: str) -> list[tuple[str, int]]:
    """MAMMA holds a first M, a first A, a second M, and so on."""
    return [(letter, word.count(letter, 0, place + 1)) for place, letter in enumerate(word)]


@lru_cache(maxsize=256)  # 18 KB each.
def _fitting(history: tuple[Move, ...]) -> int:
    fitting = (1 << len(_all_bags())) - 1
    if history:
        fitting = _narrow(_fitting(history[:-1]), history[-1])
    return fitting


def _narrow(bags: int, move: Move) -> int:
    # Counts the shared letters of every bag at once, in binary.
    ones = twos = fours = 0
    for letter, copies in _copies(move.word):
        shares = _holding(letter, copies)
        carry = ones & shares
        ones, twos, fours = ones ^ shares, twos ^ carry, fours | (twos & carry)
    for value, digit in ((1, ones), (2, twos), (4, fours)):
        bags = bags & digit if move.clue & value else bags ^ (bags & digit)
    return bags


class _Settled(NamedTuple):
    proven: dict[str, int]
    impossible: str


def _settled_in(fitting: int) -> _Settled:
    if not fitting:
        raise ValueError("No five letters fit these clues.")
    # What every fitting bag holds, any one of them holds.
    suspects = _copies(_all_bags()[fitting.bit_length() - 1].tobytes().decode())
    return _Settled(
        {letter: n for letter, n in suspects if fitting & _holding(letter, n) == fitting},
        "".join(letter for letter in ascii_lowercase if not fitting & _holding(letter, 1)),
    )


@lru_cache(maxsize=8192)
def _settled_early(history: tuple[Move, ...]) -> _Settled:
    return _settled_in(_fitting(history))


def _settled(history: History) -> _Settled:
    early, late = tuple(history[:CACHED_GUESSES]), history[CACHED_GUESSES:]
    if not late:
        return _settled_early(early)
    fitting = _fitting(early)
    for move in late:
        if fitting.bit_count() <= 1:  # Nothing is left to learn.
            break
        fitting = _narrow(fitting, move)
    return _settled_in(fitting)


def proven_letters(history: History) -> dict[str, int]:
    """The least copies of each letter that all five-letter strings fitting the clues hold."""
    return dict(_settled(history).proven)


def impossible_letters(history: History) -> list[str]:
    """The letters that no five-letter string fitting the clues holds, in order."""
    return list(_settled(history).impossible)


def absent_letters(history: History) -> list[str]:
    """The letters of the guesses that scored nothing."""
    return sorted({letter for move in history if move.clue == 0 for letter in move.word})
