"""Who should play whom. Pure: it knows of no database and no clock."""

import math
from collections.abc import Container, Iterable
from dataclasses import dataclass

# The gap in rating that a new seek accepts. It grows with the square of the wait.
FIRST_GAP = 100
# After this many seconds any opponent is better than none.
PATIENCE = 2.5


@dataclass(frozen=True, slots=True)
class Seeker:
    player_id: int
    rating: float
    # In seconds.
    waited: float
    at_front: bool = False

    @property
    def widest_gap(self) -> float:
        if self.at_front or self.waited >= PATIENCE:
            return math.inf
        return FIRST_GAP * (1 + self.waited**2)


def next_pair(
    seekers: Iterable[Seeker], apart: Container[frozenset[int]] = ()
) -> tuple[Seeker, Seeker] | None:
    """The first in the queue who has anyone within their gap, and the closest of those.

    `apart` holds the ids of pairs who may not meet.
    """
    queue = sorted(seekers, key=lambda one: (not one.at_front, -one.waited, one.player_id))
    for place, first in enumerate(queue):
        gap = first.widest_gap
        # Nobody further back accepts a wider gap, so only this one's matters.
        within = [
            other
            for other in queue[place + 1 :]
            if abs(other.rating - first.rating) <= gap
            and frozenset((first.player_id, other.player_id)) not in apart
        ]
        if within:
            return first, min(within, key=lambda other: abs(other.rating - first.rating))
    return None
