"""A guess with its clue, and what a rule set must provide."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple, NotRequired, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from solver.lexicon import Indices, WordTable

Clues = NDArray[np.unsignedinteger]
# A letter, and which copy of it: ("m", 2) is a second M.
Copy = tuple[str, int]


class Move(NamedTuple):
    word: str
    clue: int


History = Sequence[Move]


class Conflict(NamedTuple):
    """What the colours of an earlier `word` showed of a letter, which a later one goes against."""

    word: str
    letter: str
    kind: Literal["is_at", "is_not_at", "at_least", "at_most"]
    # A place, from 1, or else a number of copies.
    number: int


class Knowledge(TypedDict):
    """What a player's clues show about the secret."""

    # The fewest copies that it holds of each letter.
    proven: dict[str, int]
    absent: list[str]
    # With count clues, every letter that they rule out, whether by a zero or by reasoning.
    impossible: NotRequired[list[str]]
    # With colour clues, the best colour that each letter has had.
    colours: NotRequired[dict[str, str]]


class RuleSet(Hashable, Protocol):
    """A clue is a small whole number, from 0 up to but not including `clue_count`."""

    name: str

    def clue_count(self, length: int) -> int: ...

    def clue(self, guess: str, secret: str) -> int: ...

    def clues(self, table: WordTable, guesses: Indices, secrets: Indices | None = None) -> Clues:
        """`clue` in bulk: a row for each guess, a column for each secret (default: every word)."""

    def show(self, move: Move) -> int | str:
        """The clue as the API gives it."""

    def knowledge(self, history: History, alphabet: str) -> Knowledge:
        """What the clues show, as fields of the view."""

    def ignored_clue(self, history: History, word: str) -> Conflict | None:
        """For hard mode: the first clue that this guess fails to use."""


def copies_in(word: str) -> list[Copy]:
    """MAMMA holds a first M, a first A, a second M, and so on."""
    return [(letter, word.count(letter, 0, place + 1)) for place, letter in enumerate(word)]
