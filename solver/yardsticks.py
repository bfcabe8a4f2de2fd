"""What to compare a player's review skill with."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple, Self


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


# By rule set and level, against common secrets, as `python -m benchmarks.skill` prints them.
LEVEL_SKILLS = {
    "counts": {1: Spread(200, 44, 28, 61), 2: Spread(200, 88, 80, 93), 3: Spread(200, 98, 96, 99)},
    "colours": {
        1: Spread(200, 44, 31, 58),
        2: Spread(200, 83, 75, 91),
        3: Spread(200, 98, 97, 100),
    },
}
