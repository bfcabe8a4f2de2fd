"""Settling a letter by supposing the opposite, and following the clues until one cannot hold."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.bags import Copy, copies_in
from solver.clues import Move
from solver.phrases import first_copies, in_capitals, listed, named
from solver.spelling import WORD_LENGTH

# How many times one consequence may lead to another before it is too much to follow.
MOST_ROUNDS = 2


class Consequence(NamedTuple):
    """The letters of a guess that its score forces in, or out, given what is supposed so far."""

    move: Move
    is_in: bool
    forced: list[Copy]
    given: list[Copy]


def refutation(moves: Sequence[Move], letter: str, *, is_in: bool) -> str | None:
    """Sentences that end in a clause, which ", so K is in the word" can follow."""
    opposite = (
        {(letter, n): False for n in range(1, WORD_LENGTH + 1)} if is_in else {(letter, 1): True}
    )
    zeros = [move for move in moves if move.clue == 0]
    held = {copy: False for move in zeros for copy in copies_in(move.word)} | opposite
    rounds: list[list[Consequence]] = []
    while (clash := _clash(moves, held)) is None:
        if len(rounds) == MOST_ROUNDS:
            return None
        rounds.append(_follow(moves, held))

    ending, needed = clash
    sentences = [ending]
    for consequences in reversed(rounds):
        for forced_in in (False, True):
            used = [c for c in consequences if c.is_in == forced_in and {*c.forced} & {*needed}]
            if used:
                sentences.append(_told(used, needed))
                needed += [copy for consequence in used for copy in consequence.given]
    sentences.append(f"Suppose {letter.upper()} were {'out' if is_in else 'in'}.")
    if zeros:
        sentences.append(f"{in_capitals(move.word for move in zeros)} scored 0.")
    return " ".join(reversed(sentences))


def _sorted_out(move: Move, held: dict[Copy, bool]) -> list[list[Copy]]:
    """The guess's letters that are in, those that are out, and those that are still open."""
    copies = copies_in(move.word)
    return [[copy for copy in copies if held.get(copy) is state] for state in (True, False, None)]


def _follow(moves: Sequence[Move], held: dict[Copy, bool]) -> list[Consequence]:
    """Adds to `held` what each guess forces."""
    consequences = []
    for move, (present, missing, left) in [(move, _sorted_out(move, held)) for move in moves]:
        is_in = len(present) < move.clue
        forced = [copy for copy in left if copy not in held]
        if forced and move.clue - len(present) in {0, len(left)}:
            consequences.append(Consequence(move, is_in, forced, missing if is_in else present))
            held |= dict.fromkeys(forced, is_in)
    return consequences


def _clash(moves: Sequence[Move], held: dict[Copy, bool]) -> tuple[str, list[Copy]] | None:
    for move in moves:
        present, missing, _ = _sorted_out(move, held)
        if len(present) > move.clue:
            return f"Then {move.word.upper()} would score more than {move.clue}", present
        if WORD_LENGTH - len(missing) < move.clue:
            return f"Then {move.word.upper()} could not score {move.clue}", missing
    present = [copy for copy, is_in in held.items() if is_in]
    return ("That is more than five letters", present) if len(present) > WORD_LENGTH else None


def _told(consequences: Sequence[Consequence], needed: Sequence[Copy]) -> str:
    scores = listed(f"{c.move.word.upper()}'s {c.move.clue}" for c in consequences)
    letters = [copy for c in consequences for copy in c.forced if copy in needed]
    if consequences[0].is_in:
        return f"{scores} would need {named(letters)}."
    return f"{scores} would be used up, ruling out {named(first_copies(letters))}."
