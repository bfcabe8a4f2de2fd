"""Putting into words why some guesses settle a letter."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from solver.bags import Copy, all_bags, narrow
from solver.clues import Move
from solver.phrases import first_copies, in_capitals, listed, named
from solver.steps import RULES_FOR_IN, RULES_FOR_OUT, Known, Step
from solver.supposing import refutation

# The most guesses that one step uses, and the most sentences that may lead up to it.
MOST_AT_ONCE = 3
MOST_LEADING = 2


class Depth(IntEnum):
    """How much of the reasoning an argument gives."""

    EVERY_STEP = 0
    # It starts from letters that the board shows as settled, which have reasons of their own.
    LAST_STEP = 1
    # It shows that the opposite cannot hold, which is harder to follow.
    SUPPOSING = 2
    NO_STEP = 3


class Argument(NamedTuple):
    depth: Depth
    text: str


def argue(proof: Mapping[Move, int], letter: str, *, is_in: bool) -> Argument:
    """`proof` has the guesses that settle the letter, each with the bags that fit it."""
    verdict = _stated([(letter, 1)], is_in=is_in)
    arguments = []
    for step, others in steps_to(proof, letter, is_in=is_in):
        depth, leading = _lead_up_to(step, others)
        text = " ".join([*leading, f"{step.because}, so {verdict}."])
        # A step from one guess is easier than one from several, even if it takes more words.
        arguments.append((depth, len(proof) - len(others) > 1, len(text), text))
    if arguments:
        depth, *_, text = min(arguments)
        return Argument(depth, text)
    if refuted := refutation([*proof], letter, is_in=is_in):
        return Argument(Depth.SUPPOSING, f"{refuted}, so {verdict}.")
    scores = listed(f"{word.upper()} {clue}" for word, clue in proof)
    having = f"{'Every' if is_in else 'No'} choice of five letters that scores {scores}"
    text = f"This one is tricky. {having} includes {letter.upper()}, so {verdict}."
    return Argument(Depth.NO_STEP, text)


def steps_to(
    proof: Mapping[Move, int], letter: str, *, is_in: bool
) -> Iterator[tuple[Step, list[Move]]]:
    """Each simple step that settles the letter, with the guesses that give what it relies on."""
    for size in range(MOST_AT_ONCE + 1):
        for used in combinations(proof, size):
            others = [move for move in proof if move not in used]
            known = Known(reduce(and_, (proof[move] for move in others), all_bags()))
            for rule in RULES_FOR_IN if is_in else RULES_FOR_OUT:
                if step := rule(used, known, letter):
                    yield step, others


def _lead_up_to(step: Step, others: Sequence[Move]) -> tuple[Depth, list[str]]:
    """The sentences that give what the step relies on."""
    if (sentences := _every_step_to(step, others)) is not None:
        return Depth.EVERY_STEP, sentences
    halves = ((step.present, True), (first_copies(step.missing), False))
    shown = [_stated(copies, is_in=is_in, brief=True) for copies, is_in in halves if copies]
    words, verb = in_capitals(move.word for move in others), "show" if others[1:] else "shows"
    return Depth.LAST_STEP, [f"{words} {verb} that {' and '.join(shown)}."]


def _every_step_to(step: Step, others: Sequence[Move]) -> list[str] | None:
    """What the zeros rule out, and then a few steps that need nothing more."""
    zeros = [move for move in others if move.clue == 0]
    by_zeros = Known(reduce(narrow, zeros, all_bags()))
    rest = [move for move in others if move.clue]
    missing = [copy for copy in step.missing if by_zeros.lacks(copy)]
    facts = [(copy, True) for copy in step.present]
    facts += [(copy, False) for copy in first_copies(step.missing) if copy not in missing]
    settled_by: dict[tuple[str, bool], list[Copy]] = {}
    for copy, is_in in facts:
        if (earlier := _plain_step(rest, by_zeros, copy, is_in=is_in)) is None:
            return None
        settled_by.setdefault((earlier.because, is_in), []).append(copy)
        missing += earlier.missing
    if len(settled_by) + bool(missing) > MOST_LEADING:
        return None
    if missing:
        because = f"{in_capitals(move.word for move in zeros)} scored 0"
        settled_by = {(because, False): [*{(c, 1): None for c, _ in missing}]} | settled_by
    return [
        f"{because}, so {_stated(copies, is_in=is_in, brief=True)}."
        for (because, is_in), copies in settled_by.items()
    ]


def _plain_step(moves: Sequence[Move], known: Known, copy: Copy, *, is_in: bool) -> Step | None:
    """How one or two of these guesses settle a letter, given only which letters are out."""
    letter, number = copy
    for used in [*combinations(moves, 1), *combinations(moves, 2)] if number == 1 else []:
        for rule in RULES_FOR_IN if is_in else RULES_FOR_OUT:
            if (step := rule(used, known, letter)) and not step.present:
                return step
    return None


def _stated(copies: Sequence[Copy], *, is_in: bool, brief: bool = False) -> str:
    states = ("out", "in") if brief else ("not in the word", "in the word")
    return f"{named(copies)} {'are' if copies[1:] else 'is'} {states[is_in]}"
