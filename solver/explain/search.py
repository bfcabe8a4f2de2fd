"""Finding the easiest argument: a chain of steps, or a supposition that fails in every case."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from solver.clues import History
from solver.explain.chains import Line, Link, effort_of
from solver.explain.steps import Argument, Fact, Step
from solver.explain.tallies import Tallies

# Efforts, on the scale of a tally's. One unit comes to about four characters of English.
SUPPOSING = 14
EACH_CASE = 12
CITING = 16
# These keep an argument short enough to read.
MOST_EFFORT = 220
MOST_GUESSES = 10
# Work is counted and not timed, so that the same question always gets the same answer.
MOST_WORK = 2500


class Easiest(NamedTuple):
    # The place of the proof that it uses, or of the first if none has an argument.
    proof: int = 0
    argument: Argument | None = None
    effort: int = MOST_EFFORT


def easiest_argument(proofs: Iterable[tuple[History, Sequence[Fact]]], verdict: Fact) -> Easiest:
    """Each proof is some guesses that are enough for the verdict, and facts that it may cite."""
    search, opposites = _Search(verdict), {}
    for proof, (moves, earlier) in enumerate(proofs):
        if len(moves) <= MOST_GUESSES and search.work < MOST_WORK:
            opposites[proof] = search.try_chains(proof, moves, earlier)
    if not search.easiest.argument:
        for proof, opposite in opposites.items():
            search.try_cases(proof, opposite)
    return search.easiest


class _Search:
    def __init__(self, verdict: Fact) -> None:
        self.verdict = verdict
        self.easiest = Easiest()
        self.work = 0

    def try_chains(self, proof: int, moves: History, earlier: Sequence[Fact]) -> Line:
        """Goes straight for the verdict, and then supposes the opposite, whose line it returns."""
        tallies = Tallies(moves, self.verdict.copy[0])
        goal = tallies.facts.index(self.verdict)
        direct, opposite = Line(tallies), Line(tallies)
        opposite.suppose(goal ^ 1, SUPPOSING)
        for line in (direct, opposite):
            for fact in earlier:
                line.grant(tallies.facts.index(fact), CITING)
            line.follow(self.easiest.effort, goal)
            self.work += line.work
            if line.end:
                self._consider(proof, line)
        return opposite

    def try_cases(self, proof: int, opposite: Line) -> None:
        """Tries each open letter both ways, those that most guesses share first."""
        tallies = opposite.tallies
        for out in filter(opposite.is_open, tallies.most_shared_first()):
            cases: list[Line] = []
            for fact in (out ^ 1, out):
                spent = effort_of(_used(cases)) - effort_of(_used(cases) & {*opposite.links})
                if self.work >= MOST_WORK:
                    return
                case = Line(tallies, opposite)
                case.suppose(fact, EACH_CASE)
                case.follow(self.easiest.effort - max(spent, 2 * EACH_CASE))
                self.work += case.work
                if not case.end:
                    break
                cases.append(case)
            else:
                self._consider(proof, opposite, cases)

    def _consider(self, proof: int, line: Line, cases: Sequence[Line] = ()) -> None:
        used = _used([line, *cases])
        if (effort := effort_of(used)) < self.easiest.effort:
            self.easiest = Easiest(proof, self._argument(line, cases, used), effort)

    def _argument(self, line: Line, cases: Sequence[Line], used: Collection[Link]) -> Argument:
        """The links that were used, in order, each with only the facts that something relies on."""
        tallies = line.tallies
        wanted = {(link, fact) for later in used for fact, link in later.given.items()}
        if line.end:
            wanted.add((line.end, tallies.facts.index(self.verdict)))

        def step(link: Link, row: int) -> Step:
            needed = {fact for source, fact in wanted if source is link}
            # A fact that it did not settle outright came with another copy of the same letter.
            implied = needed.difference(link.facts)
            facts = [f for f in link.facts if f in needed or tallies.implied[f] & implied]
            bound = tallies.bound(row, link.last, link.given)
            return Step(bound, tuple(tallies.facts[fact] for fact in facts))

        def steps(links: Iterable[Link]) -> tuple[Step, ...]:
            return tuple(step(link, link.row) for link in links if link.row is not None)

        def case(line: Line, inner: Iterable[Argument] = ()) -> Argument:
            assert line.supposition
            links = (link for link in line.links if link in used and link not in anyway)
            return Argument(tallies.facts[line.supposition.facts[0]], steps(links), tuple(inner))

        # What is true anyway comes before anything is supposed.
        anyway = [
            link for link in line.links if link in used and line.supposition not in link.chain
        ]
        earlier = tuple(tallies.facts[link.facts[0]] for link in anyway if link.row is None)
        opposite = (case(line, map(case, cases)),) if line.supposition else ()
        return Argument(None, steps(anyway), opposite, earlier)


def _used(lines: Sequence[Line]) -> set[Link]:
    return {link for line in lines if line.end for link in line.end.chain}
