"""Every choice of five letters, order ignored, and which of them fit a count clue.

One such choice is a bag. A set of bags is an integer with a bit for each.
"""

from functools import cache
from itertools import chain, combinations_with_replacement
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from solver.clues import Move
from solver.spelling import WORD_LENGTH

# A letter, and which copy of it: ("m", 2) is a second M.
Copy = tuple[str, int]


@cache
def _table() -> NDArray[np.uint8]:
    """A row for each bag, holding its letters' character codes in order."""
    choices = combinations_with_replacement(ascii_lowercase.encode(), WORD_LENGTH)
    return np.frombuffer(bytes(chain.from_iterable(choices)), np.uint8).reshape(-1, WORD_LENGTH)


@cache
def all_bags() -> int:
    return (1 << len(_table())) - 1


@cache
def holding(letter: str, copies: int) -> int:
    """The bags with at least this many of a letter."""
    bags, code = _table(), ord(letter)
    runs = (bags[:, n : n + copies] for n in range(WORD_LENGTH - copies + 1))
    holds = np.any([(run[:, 0] == code) & (run[:, -1] == code) for run in runs], axis=0)
    return int.from_bytes(np.packbits(holds, bitorder="little").tobytes(), "little")


def copies_in(word: str) -> list[Copy]:
    """MAMMA holds a first M, a first A, a second M, and so on."""
    return [(letter, word.count(letter, 0, place + 1)) for place, letter in enumerate(word)]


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


def held_by_all(bags: int) -> list[Copy]:
    if not bags:
        raise ValueError("No five letters fit these clues.")
    # What every bag holds, any one of them holds.
    suspects = copies_in(_table()[bags.bit_length() - 1].tobytes().decode())
    return [copy for copy in suspects if bags & holding(*copy) == bags]
