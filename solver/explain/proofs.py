"""Sets of guesses that settle a letter, with none to spare."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from solver.bags import Bags, quickest_order
from solver.clues import History, Move

# These bound the search for the easiest proof. Whatever they are, the proof given is sound.
GUESSES_SEARCHED = 40
SETS_TRIED = 2000
PROOFS_COMPARED = 12
ROWS_FOLLOWED = 200
# Work is counted and not timed, so that the same question always gets the same answer. Trying a
# guess costs a unit for each of its letters, and one for so many rows.
MOST_WORK = 4500
ROWS_PER_UNIT = 1000

# Places in the history, in order.
Proof = tuple[int, ...]


def proofs_of(history: History, letter: str, is_in: bool, alphabet: str) -> list[Proof]:
    """The shortest proofs, and two that may be long but are always found. Shortest first."""
    # The opposite of the verdict is like a guess of one letter.
    against = Bags.every(alphabet, len(history[0].word)).fitting(Move(letter, int(not is_in)))
    judge = _Judge(_useful_guesses(history, against), against)
    places = [*judge.moves]
    proofs = [*islice(_shortest_proofs(judge), PROOFS_COMPARED)]
    # A zero is the easiest clue to follow, so the guesses that leave most bags are dropped first.
    weakest_first = sorted(places, key=lambda place: -against.fitting(history[place]).count())
    proofs += [_trimmed(order, judge) for order in (places[::-1], weakest_first)]
    return sorted(dict.fromkeys(proofs), key=len)


def _useful_guesses(history: History, against: Bags) -> dict[int, Move]:
    """By place. Late in a long game, only those that add to the proof."""
    moves = dict(enumerate(history[:GUESSES_SEARCHED]))
    if late := history[GUESSES_SEARCHED:]:
        against = against.fitting_all([*moves.values()])
        left = against.count()
        for place, move in enumerate(late, GUESSES_SEARCHED):
            if left and (now := (against := against.fitting(move)).count()) < left:
                moves[place], left = move, now
    return moves


class _Judge:
    """Guesses prove the verdict when no bag that goes against it fits them all.

    Each answer is kept, since any part of too few is too few, and more than enough is enough.
    """

    def __init__(self, moves: dict[int, Move], against: Bags) -> None:
        self.moves, self._against = moves, against
        self._enough: list[set[Move]] = []
        self._too_few: list[set[Move]] = []
        self.work = 0

    def proves(self, places: Sequence[int], looking_ahead: bool = False) -> bool:
        moves = [self.moves[place] for place in places]
        chosen = set(moves)
        if any(map(chosen.issubset, self._too_few)):
            return False
        if any(map(chosen.issuperset, self._enough)):
            return True
        left, used = self._against, set[Move]()
        for move in quickest_order(moves):
            used.add(move)
            if not (left := self._fitting(left, move)):
                self._enough.append(used)
                return True
        # Some of the bags that are left may fit other guesses too, which answers later questions.
        for move in self.moves.values() if looking_ahead else ():
            if move not in used:
                some = replace(left, rows=left.rows[:: len(left.rows) // ROWS_FOLLOWED + 1])
                if fewer := self._fitting(some, move):
                    left = fewer
                    used.add(move)
        self._too_few.append(used)
        return False

    def _fitting(self, bags: Bags, move: Move) -> Bags:
        fewer = bags.fitting(move)
        self.work += bags.length + (len(bags.rows) + len(fewer.rows)) // ROWS_PER_UNIT
        return fewer


def _shortest_proofs(judge: _Judge) -> Iterator[Proof]:
    found: list[set[int]] = []
    tried = 0

    def extend(chosen: Proof, places: Sequence[int], size: int) -> Iterator[Proof]:
        nonlocal tried
        for position, place in enumerate(places[: len(places) - (size - len(chosen) - 1)]):
            if (tried := tried + 1) > SETS_TRIED or judge.work > MOST_WORK:
                return
            longer = (*chosen, place)
            if any(proof.issubset(longer) for proof in found):
                continue
            if len(longer) < size:
                yield from extend(longer, places[position + 1 :], size)
            elif judge.proves(longer, looking_ahead=True):
                found.append(set(longer))
                yield longer

    for size in range(1, len(judge.moves) + 1):
        yield from extend((), [*judge.moves], size)


def _trimmed(order: Sequence[int], judge: _Judge) -> Proof:
    """Drop each guess in turn, if those that remain are still a proof."""
    kept: list[int] = []
    for position, place in enumerate(order):
        if not judge.proves([*kept, *order[position + 1 :]]):
            kept.append(place)
    return tuple(sorted(kept))
