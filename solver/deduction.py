"""What count clues prove about the secret, with no help from the dictionary.

A bag is a choice of five letters, with repeats allowed and order ignored. There are 142,506, and a
set of them is an integer with a bit for each. A letter is proven when every bag that fits the clues
holds it, and impossible when none does.
"""

from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.clues import Copy, History, Move, copies_in

WORD_LENGTH = 5

# Only a game's first guesses are cached, which bounds the caches' keys and the recursion.
CACHED_GUESSES = 64


def proven_letters(history: History, alphabet: str) -> dict[str, int]:
    """The least copies of each letter that all five-letter strings fitting the clues hold."""
    return dict(_settled(history).proven)


def impossible_letters(history: History, alphabet: str) -> list[str]:
    """The letters that no five-letter string fitting the clues holds, in order."""
    return list(_settled(history).impossible)


def absent_letters(history: History) -> list[str]:
    """The letters of the guesses that scored nothing."""
    return sorted({letter for move in history if move.clue == 0 for letter in move.word})


class _Settled(NamedTuple):
    proven: dict[str, int]
    impossible: str


@lru_cache(maxsize=256)  # 18 KB each.
def _fitting(history: tuple[Move, ...]) -> int:
    return narrow(_fitting(history[:-1]), history[-1]) if history else all_bags()


def _settled_in(bags: int) -> _Settled:
    impossible = (letter for letter in ascii_lowercase if not bags & holding(letter, 1))
    return _Settled(dict(_held_by_all(bags)), "".join(impossible))


@lru_cache(maxsize=8192)
def _settled_early(history: tuple[Move, ...]) -> _Settled:
    return _settled_in(_fitting(history))


def _settled(history: History) -> _Settled:
    early, late = tuple(history[:CACHED_GUESSES]), history[CACHED_GUESSES:]
    if not late:
        return _settled_early(early)
    bags = _fitting(early)
    for move in late:
        if bags.bit_count() <= 1:  # Nothing is left to learn.
            break
        bags = narrow(bags, move)
    return _settled_in(bags)


@cache
def _bag_table() -> NDArray[np.uint8]:
    """A row for each bag, holding its letters' character codes in order."""
    choices = combinations_with_replacement(ascii_lowercase.encode(), WORD_LENGTH)
    return np.frombuffer(bytes(chain.from_iterable(choices)), np.uint8).reshape(-1, WORD_LENGTH)


@cache
def all_bags() -> int:
    return (1 << len(_bag_table())) - 1


@cache
def holding(letter: str, copies: int) -> int:
    """The bags with at least this many of a letter."""
    bags, code = _bag_table(), ord(letter)
    runs = (bags[:, n : n + copies] for n in range(WORD_LENGTH - copies + 1))
    holds = np.any([(run[:, 0] == code) & (run[:, -1] == code) for run in runs], axis=0)
    return int.from_bytes(np.packbits(holds, bitorder="little").tobytes(), "little")


def narrow(bags: int, move: Move) -> int:
    """Those of the bags that would have given this clue."""
    # Counts the shared letters of every bag at once, in binary.
    ones = twos = fours = 0
    for copy in copies_in(move.word):
        shares = holding(*copy)
        carry = ones & shares
        ones, twos, fours = ones ^ shares, twos ^ carry, fours | (twos & carry)
    for value, digit in ((1, ones), (2, twos), (4, fours)):
        bags = bags & digit if move.clue & value else bags ^ (bags & digit)
    return bags


def _held_by_all(bags: int) -> list[Copy]:
    if not bags:
        raise ValueError("No five letters fit these clues.")
    # What every bag holds, any one of them holds.
    suspects = copies_in(_bag_table()[bags.bit_length() - 1].tobytes().decode())
    return [copy for copy in suspects if bags & holding(*copy) == bags]
