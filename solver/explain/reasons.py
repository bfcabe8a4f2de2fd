"""Why a letter is settled: which guesses prove it, with none to spare, and how."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from operator import and_
from string import ascii_lowercase

from solver.clues import History
from solver.deduction import (
    absent_letters,
    all_bags,
    holding,
    impossible_letters,
    narrow,
    proven_letters,
)
from solver.explain.search import easiest_argument
from solver.explain.steps import Fact, Reason

# These bound the search for the easiest proof. Whatever they are, the proof given is sound.
GUESSES_SEARCHED = 40
SETS_TRIED = 2000
PROOFS_COMPARED = 12
PROOFS_CITING = 4
# With more effort than this, a reason may start from letters that have reasons of their own.
LONG = 150

# Places in the history, in order.
Proof = tuple[int, ...]


def reason_for(history: History, letter: str, alphabet: str) -> Reason | None:
    """None if the clues do not settle the letter."""
    is_in = letter in proven_letters(history, ascii_lowercase)
    if not is_in and letter not in impossible_letters(history, ascii_lowercase):
        return None
    # Guesses prove the verdict when no bag that goes against it fits them all.
    against = holding(letter, 1) ^ all_bags() if is_in else holding(letter, 1)
    fits = _fits_of_useful_guesses(history, against)

    proofs = [
        {place + 1: history[place] for place in proof}
        for proof in sorted(dict.fromkeys(_proofs(fits, against)), key=len)
    ]
    verdict, moves = Fact((letter, 1), is_in), [[*proof.values()] for proof in proofs]
    easiest = easiest_argument([(each, []) for each in moves], verdict)
    if easiest.effort > LONG:
        so_far = history[: min(map(max, proofs))]
        citing = easiest_argument(_with_earlier_letters(so_far, letter, moves), verdict)
        easiest = min(easiest, citing, key=lambda each: each.effort)
    best, argument, effort = easiest
    return Reason(letter, "in" if is_in else "out", proofs[best], argument, effort)


def _settled(history: History) -> dict[str, bool]:
    out = dict.fromkeys(impossible_letters(history, ascii_lowercase), False)
    return dict.fromkeys(proven_letters(history, ascii_lowercase), True) | out


def _with_earlier_letters(
    history: History, letter: str, proofs: Sequence[History]
) -> Iterator[tuple[History, list[Fact]]]:
    """Only letters that were settled at an earlier turn, so no two reasons lean on each other."""
    turn = bisect_left(range(len(history)), True, key=lambda n: letter in _settled(history[:n]))
    before = _settled(history[: turn - 1]).keys()
    for proof in proofs[:PROOFS_CITING]:
        useful = set("".join(move.word for move in proof)).difference(absent_letters(proof))
        known = _settled(proof[:-1])
        yield proof, [Fact((c, 1), known[c]) for c in known if c in before and c in useful]


def _fits_of_useful_guesses(history: History, against: int) -> dict[int, int]:
    """The bags that fit each guess. Late in a long game, only those that add to the proof."""
    fits = {}
    for place, move in enumerate(history):
        if place >= GUESSES_SEARCHED and not against:
            break
        bags = narrow(all_bags(), move)
        if place < GUESSES_SEARCHED or against & bags != against:
            fits[place] = bags
        against &= bags
    return fits


def _proofs(fits: dict[int, int], against: int) -> Iterator[Proof]:
    """The shortest proofs, and then two that may be long but are always found."""
    yield from islice(_shortest_proofs(fits, against), PROOFS_COMPARED)
    # A zero is the easiest clue to follow, so the guesses that leave most bags are dropped first.
    weakest_first = sorted(fits, key=lambda place: -(fits[place] & against).bit_count())
    yield from (_trimmed(order, fits, against) for order in ([*fits][::-1], weakest_first))


def _shortest_proofs(fits: dict[int, int], against: int) -> Iterator[Proof]:
    found: list[set[int]] = []
    tried = 0

    def extend(chosen: Proof, left: int, places: Sequence[int], size: int) -> Iterator[Proof]:
        nonlocal tried
        for position, place in enumerate(places[: len(places) - (size - len(chosen) - 1)]):
            if (tried := tried + 1) > SETS_TRIED:
                return
            longer, still_left = (*chosen, place), left & fits[place]
            if len(longer) < size and still_left:
                yield from extend(longer, still_left, places[position + 1 :], size)
            elif not still_left and not any(proof.issubset(longer) for proof in found):
                found.append(set(longer))
                yield longer

    for size in range(1, len(fits) + 1):
        yield from extend((), against, [*fits], size)


def _trimmed(order: Sequence[int], fits: dict[int, int], against: int) -> Proof:
    """Drop each guess in turn, if those that remain are still a proof."""
    from_the_end = accumulate((fits[place] for place in order[:0:-1]), and_, initial=all_bags())
    kept = []
    for place, later in zip(order, [*from_the_end][::-1], strict=True):
        if against & later:
            kept.append(place)
            against &= fits[place]
    return tuple(sorted(kept))
