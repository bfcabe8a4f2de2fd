"""An argument as data, in no language."""

from typing import Literal, NamedTuple

from solver.clues import Copy, Move


class Fact(NamedTuple):
    copy: Copy
    is_in: bool


class Bound(NamedTuple):
    """The word has at least, or at most, `number` of these `copies`.

    It comes from a score, once the facts `given` and the `parts`, which are bounded the other way,
    have accounted for the rest of that guess.
    """

    # Mostly one guess. With none, the bound comes from the length of the word. With two, their
    # scores add up to more than that length, so some of the letters that they share count twice.
    moves: tuple[Move, ...]
    at_least: bool
    number: int
    copies: tuple[Copy, ...]
    given: tuple[Fact, ...] = ()
    parts: tuple["Bound", ...] = ()


class Step(NamedTuple):
    """A bound so tight that it `settles` letters. If it settles none, it cannot be met at all."""

    bound: Bound
    settles: tuple[Fact, ...]


class Argument(NamedTuple):
    """What follows from `supposed`. It ends in its last step, or goes on in each of its `cases`.

    An argument that supposes nothing has at most one case, which is the opposite of the verdict.
    """

    supposed: Fact | None
    steps: tuple[Step, ...]
    cases: tuple["Argument", ...] = ()
    # Where it would be too long, it starts from these. All but its last guess settle them.
    earlier: tuple[Fact, ...] = ()


class Reason(NamedTuple):
    letter: str
    verdict: Literal["in", "out"]
    # The guesses that settle the letter, by their numbers from 1. None of them can be spared.
    proof: dict[int, Move]
    # None if the search finds no argument that is short enough to read.
    argument: Argument | None
    effort: int
