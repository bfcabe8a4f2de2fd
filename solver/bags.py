"""The choices of letters that fit some count clues, without listing them all.

A bag is a choice of letters, with repeats allowed and order ignored. There are 61 million at eight
letters of 32, but a clue sees only the copies in its own guess, such as a first E or a second. So a
row says which of the copies tried so far are in, with a bit for each, and stands for every bag that
agrees with it. The rest of such a bag is spare: letters that nobody has tried, or further copies of
one whose tried copies are all in. A row splits when a guess tries new copies.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations
from math import ceil, comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.clues import Copy, History, Move, copies_in

# 64-bit numbers, or Python's own once more copies than that have been tried.
Rows = NDArray[Any]
# Choosing the order of more guesses than this would take longer than it saves.
ORDERED = 64


class Settled(NamedTuple):
    # The least copies of each letter that every bag holds.
    proven: dict[str, int]
    # The letters that no bag holds.
    impossible: list[str]


@dataclass(frozen=True, slots=True)
class Bags:
    alphabet: str
    length: int
    # The bit of each copy that has been tried.
    bits: dict[Copy, int]
    rows: Rows

    @classmethod
    def every(cls, alphabet: str, length: int) -> "Bags":
        return cls(alphabet, length, {}, np.zeros(1, np.uint64))

    def __bool__(self) -> bool:
        return bool(len(self.rows))

    def fitting(self, move: Move) -> "Bags":
        """Those that would have given this clue. The guess may be shorter than the bags."""
        copies = copies_in(move.word)
        tried = sum([self.bits.get(copy, 0) for copy in copies])
        scores = np.bitwise_count(self.rows & tried)
        if new := [copy for copy in copies if copy not in self.bits]:
            return self._split(new, scores, move.clue)
        return Bags(self.alphabet, self.length, self.bits, self.rows[scores == move.clue])

    def fitting_all(self, moves: History) -> "Bags":
        return reduce(Bags.fitting, quickest_order(moves), self)

    def settled(self) -> Settled:
        if not self:
            raise ValueError("No choice of letters fits these clues.")
        in_all, in_any = (int(op.reduce(self.rows)) for op in (np.bitwise_and, np.bitwise_or))
        spare, last = self._spare(), _last_bits(self.bits)
        least = {letter: number for (letter, number), bit in self.bits.items() if bit & in_all}
        takers = [c for c in self.alphabet if c not in last or last[c] & in_any]
        if len(takers) == 1 and (more := int(spare.min())):
            least[takers[0]] = least.get(takers[0], 0) + more
        possible = {letter for (letter, _), bit in self.bits.items() if bit & in_any}
        possible.update(takers if spare.any() else ())
        return Settled(
            {letter: least[letter] for letter in self.alphabet if letter in least},
            [letter for letter in self.alphabet if letter not in possible],
        )

    def count(self) -> int:
        """How many bags the rows stand for."""
        last = _last_bits(self.bits)
        takers = np.bitwise_count(self.rows & sum(last.values())).astype(np.intp)
        takers += len(self.alphabet) - len(last)
        return int(_fillings(len(self.alphabet), self.length)[takers, self._spare()].sum())

    def _spare(self) -> NDArray[np.uint8]:
        return np.asarray(self.length - np.bitwise_count(self.rows), np.uint8)

    def _split(self, new: list[Copy], scores: Rows, clue: int) -> "Bags":
        """Each row makes up the rest of the clue from the new copies, in every way that it can."""
        start = len(self.bits)
        bits = self.bits | {copy: 1 << place for place, copy in enumerate(new, start)}
        rows = self.rows if len(bits) <= 64 else self.rows.astype(object)
        has_room = np.bitwise_count(rows) - scores <= self.length - clue
        rows, scores = rows[has_room], scores[has_room]
        parts = (
            _choices(len(new), size).astype(rows.dtype) << start | rows[scores == clue - size]
            for size in range(min(clue, len(new)) + 1)
        )
        rows = np.concatenate([*parts], axis=None)
        for letter, number in new:
            if number > 1:  # There is no second E without a first.
                bit = bits[letter, number]
                rows = rows[rows & (bit | bits[letter, number - 1]) != bit]
        if len(bits) >= len(self.alphabet) == len(last := _last_bits(bits)):
            # With every letter tried, a spare one can only be a further copy.
            rows = rows[(rows & sum(last.values()) != 0) | (np.bitwise_count(rows) == self.length)]
        return Bags(self.alphabet, self.length, bits, rows)


def quickest_order(moves: History) -> Iterator[Move]:
    """Any order leaves the same bags, so the guess that would split the rows least goes next."""
    waiting = {move: set(copies_in(move.word)) for move in moves[:ORDERED]}
    while waiting:
        move = min(waiting, key=lambda move: _ways(len(waiting[move]), move.clue, len(move.word)))
        tried = waiting.pop(move)
        for new in waiting.values():
            new.difference_update(tried)
        yield move
    yield from dict.fromkeys(moves[ORDERED:])


def _last_bits(bits: dict[Copy, int]) -> dict[str, int]:
    """The bit of each letter's last copy to have been tried."""
    return {letter: bit for (letter, _), bit in bits.items()}


@cache
def _ways(new: int, clue: int, length: int) -> int:
    """About how many rows each one would split into, for a guess with so many new copies."""
    return new and comb(new, ceil(clue * new / length))


@cache
def _choices(bits: int, size: int) -> Rows:
    """A column of every number with this many of its lowest bits set."""
    chosen = combinations([1 << place for place in range(bits)], size)
    return np.array([[sum(each)] for each in chosen], np.uint64)


@cache
def _fillings(letters: int, length: int) -> NDArray[np.int64]:
    """The ways to fill the spare places, by how many letters may go in and how many there are."""
    sizes = range(length + 1)
    return np.array([[comb(max(n + k - 1, 0), k) for k in sizes] for n in range(letters + 1)])
