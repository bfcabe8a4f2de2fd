"""The ways in which a few scores can be set against each other, and what each of them shows.

A score says that the word has at least so many of a guess's letters, and also at most so many. A
tally adds up some of the first kind and takes away some of the second. Its slack is how many more
letters can go against it. With no slack it settles the rest, and with less it cannot hold.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.clues import Copy, Move, copies_in
from solver.explain.steps import Bound, Fact

# The effort of following a tally of none to four guesses, and of counting the whole word.
EFFORTS = (0, 10, 24, 42, 62)
COUNTING = 8
# Among more guesses than this, there are too many tallies of four to try.
FEW_GUESSES = 7

# A guess's place, or two places for the letters that two guesses share, or none for the whole word.
Source = tuple[int, ...]
WHOLE_WORD: Source = ()


class Tally(NamedTuple):
    """The `centre` is read as at least or at most, and the `others` the opposite way."""

    centre: Source
    at_least: bool
    others: tuple[Source, ...] = ()
    # A guess that limits how much the others have in common, so that each adds to the word.
    cap: Source | None = None

    def readings(self) -> list[tuple[Source, bool]]:
        return [(self.centre, self.at_least), *((each, not self.at_least) for each in self.others)]


def _tallies_of(count: int) -> Iterator[Tally]:
    guesses = [(place,) for place in range(count)]
    for guess in guesses:
        rest = [other for other in guesses if other != guess]
        for others in ((), *combinations(rest, 2)):
            yield from (Tally(guess, at_least, others) for at_least in (True, False))
        yield from (Tally(guess, True, (other,)) for other in rest)
        yield from (Tally(guess, False, (one + two,)) for one, two in combinations(rest, 2))
        for size in (2, 3) if count <= FEW_GUESSES else (2,):
            yield from (Tally(WHOLE_WORD, False, some, guess) for some in combinations(rest, size))
    for size in range(4):
        yield from (Tally(WHOLE_WORD, False, others) for others in combinations(guesses, size))


@cache
def _patterns(count: int) -> tuple[list[Tally], NDArray[np.int8], list[int]]:
    """Every tally, the sign that it gives to each score and then to the length, and its effort."""
    tallies = list(_tallies_of(count))
    signs = [[0] * (count + 1) for _ in tallies]
    for row, tally in zip(signs, tallies, strict=True):
        for source, at_least in tally.readings():
            for place in source:
                row[place] = 1 if at_least else -1
            if len(source) != 1:
                row[count] = -1
        for place in tally.cap or ():
            row[place] = 1 - len(tally.others)
    efforts = [EFFORTS[count - row[:-1].count(0)] + COUNTING * bool(row[-1]) for row in signs]
    return tallies, np.array(signs, np.int8), efforts


class Tallies:
    """Every tally of some guesses, each in a row of its own.

    A fact goes by its place in `facts`. That is odd if the copy is in, and `^ 1` is its opposite.
    """

    def __init__(self, moves: Sequence[Move], letter: str) -> None:
        self.moves, self.length = moves, len(moves[0].word)
        self._words = [copies_in(move.word) for move in moves]
        copies = list(
            dict.fromkeys([*(copy for word in self._words for copy in word), (letter, 1)])
        )
        self._copies = copies
        self.facts = [Fact(copy, is_in) for copy in copies for is_in in (False, True)]
        self.rows, signs, self.efforts = _patterns(len(moves))

        holds = np.array([[c in word for c in copies] for word in (*self._words, copies)], np.int8)
        weights = (signs @ holds).T
        # The slack that each fact takes from each tally.
        self.losses = np.stack([weights, -weights], axis=1).clip(0).reshape(len(self.facts), -1)
        needed = signs @ [*(move.clue for move in moves), self.length]
        self.slack = (self.losses[::2].sum(axis=0) - needed).astype(np.int8)
        self._against: dict[int, list[int]] = {}

        # A second E brings a first with it, and no first means no second.
        self.implied = [{fact} for fact in range(len(self.facts))]
        for later, (repeated, number) in enumerate(copies):
            for earlier in (copies.index((repeated, n)) for n in range(1, number)):
                self.implied[2 * later + 1].add(2 * earlier + 1)
                self.implied[2 * earlier].add(2 * later)
        # So a guess that repeats a letter can settle it with some slack to spare.
        repeats = [max(number for _, number in word) - 1 for word in self._words]
        self.spare = (abs(signs) @ [*repeats, 0] * (abs(signs).sum(axis=1) == 1)).astype(np.int8)

    def against(self, row: int) -> list[int]:
        """The facts that take slack from a tally."""
        if row not in self._against:
            self._against[row] = self.losses[:, row].nonzero()[0].tolist()
        return self._against[row]

    def most_shared_first(self) -> list[int]:
        """The fact that each copy is out."""
        guesses = [sum(copy in word for word in self._words) for copy in self._copies]
        return sorted(range(0, len(self.facts), 2), key=lambda fact: -guesses[fact // 2])

    def copies_of(self, source: Source) -> list[Copy]:
        words = [self._words[place] for place in source] or [self._copies]
        return [copy for copy in words[0] if copy in words[1]] if words[1:] else words[0]

    def settled_by(self, row: int) -> Iterator[tuple[Source, bool, Collection[Copy]]]:
        """Each source that a tally can end with, whether it puts letters in, and which it can."""
        tally = self.rows[row]
        if tally.cap:
            tried = {copy for other in tally.others for copy in self.copies_of(other)}
            yield WHOLE_WORD, False, set(self._copies) - tried
        else:
            yield from ((each, is_in, self.copies_of(each)) for each, is_in in tally.readings())

    def can_be_told(self, row: int, given: Iterable[int]) -> bool:
        """The sum of a tally with a cap can be right although one of its parts says nothing."""
        if not self.rows[row].cap:
            return True
        parts = self.bound(row, WHOLE_WORD, given).parts
        caps = [cap for part in parts for cap in part.parts]
        return all(p.number > 0 for p in parts) and all(0 <= c.number < len(c.copies) for c in caps)

    def bound(self, row: int, last: Source, facts: Iterable[int]) -> Bound:
        """A tally as a person would follow it: score by score, ending with the `last`."""
        centre, at_least, others, cap = self.rows[row]
        given = [self.facts[fact] for fact in facts]
        if centre == WHOLE_WORD != last and len(others) == 2:
            return self._read(others[0] + others[1], True, given)
        free, parts = set(self.copies_of(centre)), list[Bound]()
        for other in sorted(others, key=lambda other: -self.moves[other[0]].clue):
            if other != last:
                common = set(self.copies_of(other)) - free
                capped = [self._read(cap, False, given, about=common)] if cap and parts else []
                capped = [each for each in capped if each.number != len(each.copies)]
                parts.append(self._read(other, not at_least, given, capped, about=free))
                free = free.difference(self.copies_of(other))
        if last == centre:
            return self._read(centre, at_least, given, parts)
        shared = self._read(centre, at_least, given, parts, about=self.copies_of(last))
        return self._read(last, not at_least, given, [shared])

    def _read(
        self,
        source: Source,
        at_least: bool,
        given: Collection[Fact],
        parts: Sequence[Bound] = (),
        about: Collection[Copy] | None = None,
    ) -> Bound:
        """What one source says `about` some of its letters, or about all that are left."""
        moves = tuple(self.moves[place] for place in source)
        left = [c for c in self.copies_of(source) if all(c not in part.copies for part in parts)]
        facts = [Fact(copy, not at_least) for copy in left if copy not in (about or ())]
        facts = [fact for fact in facts if fact in given]
        left = [copy for copy in left if (copy, not at_least) not in facts]
        copies = tuple(copy for copy in left if about is None or copy in about)

        number = sum(move.clue for move in moves) if moves else self.length
        number -= sum(part.number for part in parts)
        number -= len(left) - len(copies) if at_least else len(facts)
        if len(moves) == 2:
            tried = {copy for place in source for copy in self._words[place]}
            elsewhere = [fact for fact in given if fact.is_in and fact.copy not in tried]
            number -= self.length - len(elsewhere)
            facts += elsewhere
        return Bound(moves, at_least, number, copies, tuple(facts), tuple(parts))
