"""Level 3's book: trees of guesses, searched ahead of time and looked up in play.

There is a tree for each of several openings, and a game's seed picks one. A tree ends where two
words are left. `book_search` builds them.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver.clues import History, RuleSet
from solver.lexicon import Lexicon
from solver.word_sets import WordSet


@dataclass
class Plan:
    """A guess, as its index in the lexicon, and the plan after each clue that needs one."""

    guess: int
    after: dict[int, "Plan"] = field(default_factory=dict)


@dataclass(frozen=True)
class Book:
    """The trees laid out breadth first, their roots at the front."""

    # Of the lexicon that it was made for; with any other, its indices mean nothing.
    digest: str
    openings: int
    guesses: list[int]
    # The clue that leads to each node, and where its children start.
    clues: list[int]
    first_child: list[int]

    @classmethod
    def of(cls, lexicon: Lexicon, plans: Sequence[Plan]) -> Self:
        guesses, clues, first_child = [], [], [len(plans)]
        waiting = deque((0, plan) for plan in plans)
        while waiting:
            clue, plan = waiting.popleft()
            guesses.append(plan.guess)
            clues.append(clue)
            first_child.append(first_child[-1] + len(plan.after))
            waiting.extend(plan.after.items())
        return cls(lexicon.digest, len(plans), guesses, clues, first_child)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            digest=self.digest,
            openings=self.openings,
            guesses=_packed(self.guesses),
            clues=_packed(self.clues),
            children=_packed(np.diff(self.first_child).tolist()),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            openings = int(stored["openings"])
            first_child = np.cumsum([openings, *stored["children"].tolist()]).tolist()
            guesses, clues = stored["guesses"].tolist(), stored["clues"].tolist()
            return cls(str(stored["digest"]), openings, guesses, clues, first_child)

    def look_up(self, lexicon: Lexicon, history: History, seed: int) -> str | None:
        """The next guess, or None where the book has ended or does not apply."""
        if lexicon.digest != self.digest or not self.openings:
            return None
        node = seed % self.openings
        for word, clue in history:
            if lexicon.words[self.guesses[node]] != word:
                return None
            try:
                node = self.clues.index(clue, self.first_child[node], self.first_child[node + 1])
            except ValueError:
                return None
        return lexicon.words[self.guesses[node]]


def _packed(numbers: list[int]) -> NDArray[np.unsignedinteger]:
    """In the smallest type that holds them all."""
    return np.array(numbers, dtype=np.min_scalar_type(max(numbers, default=0)))


def book_path(word_set: WordSet, rules: RuleSet) -> Path:
    return word_set.folder / f"book-{rules.name}.npz"


@cache
def shipped_book(word_set: WordSet, rules: RuleSet) -> Book | None:
    path = book_path(word_set, rules)
    return Book.load(path) if path.exists() else None
