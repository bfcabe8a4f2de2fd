"""Why a letter is settled: which guesses prove it, with none to spare, and how."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from solver.clues import History
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.explain.proofs import proofs_of
from solver.explain.search import easiest_argument
from solver.explain.steps import Fact, Reason

PROOFS_CITING = 4
# With more effort than this, a reason may start from letters that have reasons of their own.
LONG = 150


def reason_for(history: History, letter: str, alphabet: str) -> Reason | None:
    """None if the clues do not settle the letter."""
    if (is_in := _settled(history, alphabet).get(letter)) is None:
        return None
    proofs = [
        {place + 1: history[place] for place in proof}
        for proof in proofs_of(history, letter, is_in, alphabet)
    ]
    verdict, moves = Fact((letter, 1), is_in), [[*proof.values()] for proof in proofs]
    easiest = easiest_argument([(each, []) for each in moves], verdict)
    if easiest.effort > LONG:
        so_far = history[: min(map(max, proofs))]
        citing = easiest_argument(_with_earlier_letters(so_far, letter, moves, alphabet), verdict)
        easiest = min(easiest, citing, key=lambda each: each.effort)
    best, argument, effort = easiest
    return Reason(letter, "in" if is_in else "out", proofs[best], argument, effort)


def _settled(history: History, alphabet: str) -> dict[str, bool]:
    out = dict.fromkeys(impossible_letters(history, alphabet), False)
    return dict.fromkeys(proven_letters(history, alphabet), True) | out


def _with_earlier_letters(
    history: History, letter: str, proofs: Sequence[History], alphabet: str
) -> Iterator[tuple[History, list[Fact]]]:
    """Only letters that were settled at an earlier turn, so no two reasons lean on each other."""
    turn = bisect_left(
        range(len(history)), True, key=lambda n: letter in _settled(history[:n], alphabet)
    )
    before = _settled(history[: turn - 1], alphabet).keys()
    for proof in proofs[:PROOFS_CITING]:
        useful = set("".join(move.word for move in proof)).difference(absent_letters(proof))
        known = _settled(proof[:-1], alphabet)
        yield proof, [Fact((c, 1), known[c]) for c in known if c in before and c in useful]
