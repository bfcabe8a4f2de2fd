"""Putting into words why some guesses settle a letter."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from solver.bags import Copy, all_bags
from solver.clues import Move
from solver.phrases import first_copies, listed, named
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
        arguments.append(Argument(depth, " ".join([*leading, f"{step.because}, so {verdict}."])))
    if arguments:
        return min(arguments, key=lambda argument: (argument.depth, len(argument.text)))
    if refuted := refutation([*proof], letter, is_in=is_in):
        return Argument(Depth.SUPPOSING, f"{refuted}, so {verdict}.")
    scores = listed(f"{word.upper()} {clue}" for word, clue in proof)
    unless = f"{'without' if is_in else 'that include'} {letter.upper()}"
    text = f"No five letters {unless} could give all of these scores: {scores}. So {verdict}."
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
    missing = first_copies(step.missing)
    zeros = [move.word for move in others if move.clue == 0]
    by_zeros = [(letter, 1) for letter, _ in missing if any(letter in word for word in zeros)]
    sentences = []
    if by_zeros:
        words = listed(word.upper() for word in zeros)
        sentences.append(f"{words} scored 0, so {_stated(by_zeros, is_in=False, brief=True)}.")

    missing = [copy for copy in missing if (copy[0], 1) not in by_zeros]
    facts = [(copy, True) for copy in step.present] + [(copy, False) for copy in missing]
    settled_by: dict[tuple[str | None, bool], list[Copy]] = {}
    for copy, is_in in facts:
        settled_by.setdefault((_plain_step(others, copy, is_in), is_in), []).append(copy)
    if len(sentences) + len(settled_by) <= MOST_LEADING and all(why for why, _ in settled_by):
        return Depth.EVERY_STEP, sentences + [
            f"{because}, so {_stated(copies, is_in=is_in, brief=True)}."
            for (because, is_in), copies in settled_by.items()
        ]

    halves = ((step.present, True), (by_zeros + missing, False))
    shown = " and ".join(
        _stated(copies, is_in=is_in, brief=True) for copies, is_in in halves if copies
    )
    verb = "show" if others[1:] else "shows"
    return Depth.LAST_STEP, [f"{listed(move.word.upper() for move in others)} {verb} that {shown}."]


def _plain_step(moves: Sequence[Move], copy: Copy, is_in: bool) -> str | None:
    """Why one or two of these guesses settle a letter, with no help from the rest."""
    letter, number = copy
    rules, nothing = RULES_FOR_IN if is_in else RULES_FOR_OUT, Known(all_bags())
    for used in [*combinations(moves, 1), *combinations(moves, 2)] if number == 1 else []:
        for rule in rules:
            if step := rule(used, nothing, letter):
                return step.because
    return None


def _stated(copies: Sequence[Copy], *, is_in: bool, brief: bool = False) -> str:
    states = ("out", "in") if brief else ("not in the word", "in the word")
    return f"{named(copies)} {'are' if copies[1:] else 'is'} {states[is_in]}"
