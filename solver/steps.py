"""The simple steps by which people reason from count clues.

Each rule is given some guesses and what other guesses have settled. It answers with a step if that
is enough to settle the letter, and otherwise with None.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from solver.bags import Copy, copies_in, held_by_all, holding
from solver.clues import Move
from solver.phrases import listed, named
from solver.spelling import WORD_LENGTH


class Known:
    """What a set of bags settles."""

    def __init__(self, bags: int) -> None:
        self._bags = bags

    @cached_property
    def present(self) -> list[Copy]:
        return held_by_all(self._bags)

    def lacks(self, copy: Copy) -> bool:
        return not self._bags & holding(*copy)


@dataclass(frozen=True)
class Step:
    # A clause that ", so K is in the word" can follow.
    because: str
    # What it takes from the other guesses.
    present: Sequence[Copy] = ()
    missing: Sequence[Copy] = ()


Rule = Callable[[Sequence[Move], Known, str], Step | None]


def _scored(move: Move) -> str:
    return f"{move.word.upper()} scored {move.clue}"


def _needed_for_the_score(moves: Sequence[Move], known: Known, letter: str) -> Step | None:
    """In: a guess could not have scored what it did without the letter."""
    if len(moves) != 1:
        return None
    (move,) = moves
    missing = [copy for copy in copies_in(move.word) if known.lacks(copy)]
    left = [copy for copy in copies_in(move.word) if copy not in missing]
    without = sum(other != letter for other, _ in left)
    if without >= move.clue:
        return None
    if move.clue == WORD_LENGTH:
        return Step(_scored(move))
    if len(left) == move.clue:
        verb = "is" if move.clue == 1 else "are"
        return Step(f"{_scored(move)}, and only {named(left)} {verb} left", missing=missing)
    most = f"could score only {without}" if without else "could not score"
    return Step(f"{_scored(move)}, and without {letter.upper()} it {most}", missing=missing)


def _score_used_up(moves: Sequence[Move], known: Known, letter: str) -> Step | None:
    """Out: other letters already make up the whole score of a guess that has it."""
    if len(moves) != 1 or letter not in moves[0].word:
        return None
    (move,) = moves
    present = [copy for copy in copies_in(move.word) if copy in known.present]
    if len(present) != move.clue or (letter, 1) in present:
        return None
    if not present:
        return Step(_scored(move))
    those = "that one is" if move.clue == 1 else "those are"
    return Step(f"{_scored(move)}, and {those} {named(present)}", present=present)


def _no_room(moves: Sequence[Move], known: Known, letter: str) -> Step | None:
    """Out: all five letters are accounted for without it."""
    if (
        not all(move.clue and letter not in move.word for move in moves)
        or (letter, 1) in known.present
    ):
        return None
    tried = Counter(copy for move in moves for copy in copies_in(move.word))
    present = [copy for copy in known.present if copy not in tried]
    missing = [copy for copy in tried if tried[copy] > 1 and known.lacks(copy)]
    shared = [copy for copy in tried if tried[copy] > 1 and copy not in missing]
    least = sum(move.clue for move in moves) - sum(tried[copy] - 1 for copy in shared)
    if least + len(present) != WORD_LENGTH:
        return None
    if not moves:
        return Step("That is all five letters", present=present)
    scores = listed(map(_scored, moves))
    if moves[1:]:
        scores += (
            f", and only {named(shared)} can count more than once"
            if shared
            else ", with different letters"
        )
    also = f"With {named(present)}, that" if present else "That"
    return Step(f"{scores}. {also} is all five letters", present, missing)


def _counted_twice(moves: Sequence[Move], known: Known, letter: str) -> Step | None:
    """In: two scores add up to more than five, so the shared letters count in both."""
    if len(moves) != 2:
        return None
    first, second = moves
    both = [copy for copy in copies_in(first.word) if copy in copies_in(second.word)]
    missing = [copy for copy in both if known.lacks(copy)]
    shared = [copy for copy in both if copy not in missing]
    total = first.clue + second.clue
    if (letter, 1) not in shared or total - len(shared) != WORD_LENGTH:
        return None
    scores = f"{_scored(first)} and {_scored(second)}. That is {total} from only five letters"
    return Step(f"{scores}, and only {named(shared)} can count twice", missing=missing)


def _compared(moves: Sequence[Move], known: Known, letter: str, *, is_in: bool) -> Step | None:
    """In or out: one guess outscores another by as much as its own letters possibly could."""
    if len(moves) != 2:
        return None
    for high, low in (moves, moves[::-1]):
        gap = high.clue - low.clue
        own = [copy for copy in copies_in(high.word) if copy not in copies_in(low.word)]
        lows = [copy for copy in copies_in(low.word) if copy not in copies_in(high.word)]
        missing = [copy for copy in own if known.lacks(copy)]
        # A score of 1 cannot include a second copy of a letter.
        gained = [copy for copy in own if copy not in missing and copy[1] <= high.clue]
        if len(gained) != gap or (letter, 1) not in (gained if is_in else lows):
            continue
        upper, lower = high.word.upper(), low.word.upper()
        if gained == own:
            change = f"Going from {upper} to {lower} swaps {named(own)} for {named(lows)}"
            return Step(f"{change}. The score drops from {high.clue} to {low.clue}")
        if not gained:
            left = " that is left" if missing else ""
            because = f"{lower} has every letter of {upper}{left}, and scored no more"
        elif is_in:
            because = (
                f"{upper} scored {gap} more than {lower}, which only {named(gained)} can explain"
            )
        else:
            because = (
                f"{upper} scored {gap} more than {lower}. That takes {named(gained)}, "
                f"and nothing from the letters that only {lower} has"
            )
        return Step(because, missing=missing)
    return None


RULES_FOR_IN: tuple[Rule, ...] = (
    _needed_for_the_score,
    partial(_compared, is_in=True),
    _counted_twice,
)
RULES_FOR_OUT: tuple[Rule, ...] = (_score_used_up, _no_room, partial(_compared, is_in=False))
