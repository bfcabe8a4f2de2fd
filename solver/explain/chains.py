"""Following the clues from one settled letter to the next, the easiest first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from solver.explain.tallies import WHOLE_WORD, Source, Tallies

# The effort of keeping one more settled letter in mind.
EACH_GIVEN = 1


@dataclass(eq=False)
class Link:
    """A step, or with no `row` a fact that is granted. One with no `facts` cannot hold."""

    effort: int
    facts: Sequence[int]
    row: int | None = None
    # Whose letters it settles.
    last: Source = WHOLE_WORD
    # Each fact that it relies on, with the link that settled it.
    given: dict[int, "Link"] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Not itself too, or every link that is passed over would wait for the garbage collector.
        links = self.given.values()
        self.rests_on: set[Link] = {*links}.union(*[link.rests_on for link in links])
        self.total = self.effort + effort_of(self.rests_on)

    @property
    def chain(self) -> set["Link"]:
        return self.rests_on | {self}


def effort_of(links: Iterable[Link]) -> int:
    return sum([link.effort for link in links])


class Line:
    """A line of thought. It may branch from one `before` it, which has gone as far as it can."""

    def __init__(self, tallies: Tallies, before: "Line | None" = None) -> None:
        self.tallies = tallies
        self.known: dict[int, Link] = dict(before.known) if before else {}
        self.slack: NDArray[np.int8] = before.slack if before else tallies.slack
        self.links: list[Link] = []
        self.supposition: Link | None = None
        # The step that reaches the goal, or that cannot hold.
        self.end: Link | None = None
        # A measure of the time that it has taken.
        self.work = 0
        self._waiting: list[tuple[int, int]] = []
        if not before:
            self._wait(self.slack <= tallies.spare, 0)

    def is_open(self, fact: int) -> bool:
        return fact not in self.known and fact ^ 1 not in self.known

    def grant(self, fact: int, effort: int) -> Link:
        """Takes a fact with no step."""
        self._learn(link := Link(effort, [fact]))
        return link

    def suppose(self, fact: int, effort: int) -> None:
        self.supposition = self.grant(fact, effort)

    def follow(self, limit: int, goal: int | None = None) -> None:
        """Until the goal is known, a tally fails, or nothing more follows with less effort."""
        while self._waiting and self._waiting[0][0] < limit:
            effort, row = heappop(self._waiting)
            while self._waiting and self._waiting[0] == (effort, row):
                heappop(self._waiting)
            self.work += 1
            for link in self._links_from(row):
                self.work += 2
                if link.total > effort:
                    heappush(self._waiting, (link.total, row))
                    break
                if not self.tallies.can_be_told(row, link.given):
                    break
                self._learn(link)
                if not link.facts or goal in self.known:
                    self.end = link
                    return

    def _wait(self, tight: NDArray[np.bool_], effort: int) -> None:
        """Each tally waits its turn, by the least effort that it could take."""
        efforts, rows = self.tallies.efforts, tight.nonzero()[0].tolist()
        self.work += len(rows) // 16
        for row in rows:
            heappush(self._waiting, (effort + efforts[row], row))

    def _learn(self, link: Link) -> None:
        tallies, before = self.tallies, self.slack
        self.links.append(link)
        self.work += 6
        for fact in (each for settled in link.facts for each in tallies.implied[settled]):
            if self.is_open(fact):
                self.known[fact] = link
                self.slack = self.slack - tallies.losses[fact]
        self._wait((self.slack <= tallies.spare) & (self.slack < before), link.total)

    def _links_from(self, row: int) -> Iterator[Link]:
        """What a tally shows now: that it fails, or what it settles in each of its guesses."""
        tallies, known, slack = self.tallies, self.known, self.slack.item(row)
        against = tallies.against(row)
        at_stake = {fact for fact in against if fact not in known and fact ^ 1 not in known}
        if slack >= 0 and not at_stake:
            return
        given, tally = {fact: known[fact] for fact in against if fact in known}, tallies.rows[row]

        def link(facts: Sequence[int], last: Source) -> Link:
            return Link(tallies.efforts[row] + EACH_GIVEN * len(given), facts, row, last, given)

        if slack < 0:
            # It may fail by so much that it needs only the easier of its facts.
            for fact in sorted(given, key=lambda fact: -known[fact].total) if slack < -1 else ():
                if slack + (loss := tallies.losses.item(fact, row)) < 0:
                    slack += loss
                    del given[fact]
            yield link([], tally.centre)
        elif slack:
            for fact in sorted(at_stake):
                if len(tallies.implied[fact] & at_stake) > slack and self.is_open(fact):
                    yield link([fact ^ 1], tally.centre)
        else:
            for source, is_in, copies in tallies.settled_by(row):
                settled = [
                    fact ^ 1
                    for fact in sorted(at_stake)
                    if fact & 1 != is_in and tallies.facts[fact].copy in copies
                ]
                if settled := [*filter(self.is_open, settled)]:
                    yield link(settled, source)
