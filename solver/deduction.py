"""What count clues prove about the secret, with no help from the dictionary."""

from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from solver.bags import all_bags, held_by_all, holding, narrow
from solver.clues import History, Move

# Only a game's first guesses are cached, which bounds the caches' keys and the recursion.
CACHED_GUESSES = 64


class _Settled(NamedTuple):
    proven: dict[str, int]
    impossible: str


@lru_cache(maxsize=256)  # 18 KB each.
def _fitting(history: tuple[Move, ...]) -> int:
    return narrow(_fitting(history[:-1]), history[-1]) if history else all_bags()


def _settled_in(bags: int) -> _Settled:
    impossible = (letter for letter in ascii_lowercase if not bags & holding(letter, 1))
    return _Settled(dict(held_by_all(bags)), "".join(impossible))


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


def proven_letters(history: History) -> dict[str, int]:
    """The least copies of each letter that all five-letter strings fitting the clues hold."""
    return dict(_settled(history).proven)


def impossible_letters(history: History) -> list[str]:
    """The letters that no five-letter string fitting the clues holds, in order."""
    return list(_settled(history).impossible)


def absent_letters(history: History) -> list[str]:
    """The letters of the guesses that scored nothing."""
    return sorted({letter for move in history if move.clue == 0 for letter in move.word})
