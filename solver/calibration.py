"""How many guesses a word set's games take, as measured by playing them.

`scripts/calibrate.py` writes a calibration.toml into each word set's folder.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from statistics import mean
from typing import NamedTuple, Self

import msgspec

from solver.word_sets import DEFAULT_LANGUAGE, WordSet, word_set

FILE = "calibration.toml"

# A short word has many near-twins, so a steady player needs these rows to solve it as often as
# the classic puzzle. A long word gets no fewer than the classic: a person is slow to think of one.
USUAL_ROWS = 6
MORE_ROWS = {3: 9, 4: 7}


class Spread(NamedTuple):
    """The skill shown in some games. `low` and `high` leave out a tenth of them at each end."""

    games: int
    average: int
    low: int
    high: int

    @classmethod
    def of(cls, skills: Sequence[int]) -> Self:
        ordered, tenth = sorted(skills), len(skills) // 10
        return cls(len(skills), round(mean(skills)), ordered[tenth], ordered[-1 - tenth])


@dataclass(frozen=True)
class Calibration:
    # Of the lexicon that was played.
    digest: str
    # For each par on offer, what makes the Even match opponent average it over the everyday words.
    carelessness: dict[int, float]
    # By rule set and level, the review's skill against common secrets, if games can be rated.
    skills: dict[str, dict[int, Spread]] = field(default_factory=dict)

    @property
    def pars(self) -> range:
        return range(min(self.carelessness), max(self.carelessness) + 1)

    def carelessness_at(self, par: int) -> float:
        """A game that was made before the word lists changed may have a par no longer on offer."""
        return self.carelessness[min(max(par, self.pars[0]), self.pars[-1])]


@cache
def calibration_of(words: WordSet) -> Calibration:
    """A language that has not been measured yet borrows the default language's."""
    path = words.folder / FILE
    if not path.exists():
        path = word_set(DEFAULT_LANGUAGE, words.length).folder / FILE
    return msgspec.toml.decode(path.read_bytes(), type=Calibration)


def puzzle_rows(words: WordSet) -> int:
    """How many guesses a puzzle with colour clues allows."""
    return MORE_ROWS.get(words.length, USUAL_ROWS)
