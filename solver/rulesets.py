"""Rule sets: what a guess tells you about a secret."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from solver.spelling import WORD_LENGTH
from solver.table import Clues, Indices, WordTable


class Move(NamedTuple):
    word: str
    clue: int


History = Sequence[Move]


class RuleSet(Hashable, Protocol):
    """A clue is a small whole number, from 0 up to but not including `clue_count`."""

    name: str
    clue_count: int

    def clue(self, guess: str, secret: str) -> int: ...

    def clues(self, table: WordTable, guesses: Indices, secrets: Indices | None = None) -> Clues:
        """`clue` in bulk: a row for each guess, a column for each secret (default: every word)."""

    def show(self, clue: int) -> int | str:
        """The clue as the API gives it."""


class Counts:
    """The number of shared letters, each counted as often as it occurs in both words."""

    name = "counts"
    clue_count = WORD_LENGTH + 1

    def clue(self, guess: str, secret: str) -> int:
        return sum(min(guess.count(letter), secret.count(letter)) for letter in set(guess))

    def clues(self, table: WordTable, guesses: Indices, secrets: Indices | None = None) -> Clues:
        holds = table.holds if secrets is None else table.holds.take(secrets, axis=1)
        shared: Clues = holds[table.pairs[guesses].T].sum(axis=0, dtype=np.uint8)
        return shared

    def show(self, clue: int) -> int:
        return clue


COUNTS = Counts()
RULE_SETS: dict[str, RuleSet] = {COUNTS.name: COUNTS}
