"""What count clues prove about the secret, with no help from the dictionary.

A letter is proven when every choice of letters that fits the clues holds it, and impossible when
none does. The choices are as long as the guesses, so with no guesses nothing is settled.
"""

from collections import OrderedDict
from sys import getsizeof
from threading import Lock

from solver.bags import Bags, Settled
from solver.clues import History

CACHE_BYTES = 20_000_000


def proven_letters(history: History, alphabet: str) -> dict[str, int]:
    """The least copies of each letter that all strings fitting the clues hold, in order."""
    return dict(_settled(history, alphabet).proven) if history else {}


def impossible_letters(history: History, alphabet: str) -> list[str]:
    """The letters that no string fitting the clues holds, in order."""
    return list(_settled(history, alphabet).impossible) if history else []


def absent_letters(history: History) -> list[str]:
    """The letters of the guesses that scored nothing."""
    return sorted({letter for move in history if move.clue == 0 for letter in move.word})


class _Positions:
    """The positions that were last asked about. One may take a few bytes, or megabytes."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[Bags, Settled, int]] = OrderedDict()
        self._bytes = 0
        self._lock = Lock()

    def get(self, key: str) -> tuple[Bags, Settled] | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][:2]

    def keep(self, key: str, bags: Bags, settled: Settled) -> None:
        # Python's own objects are reckoned generously.
        row = 48 if bags.rows.dtype.hasobject else 8
        size = getsizeof(key) + row * len(bags.rows) + 250 * len(bags.bits) + 4000
        with self._lock:
            if key not in self._kept:
                self._kept[key] = bags, settled, size
                self._bytes += size
            while self._bytes > CACHE_BYTES:
                self._bytes -= self._kept.popitem(last=False)[1][2]


_positions = _Positions()


def _settled(history: History, alphabet: str) -> Settled:
    """In play, a position follows from the one before it by a single guess."""
    key = " ".join([alphabet, *[f"{word}{clue}" for word, clue in history]])
    if known := _positions.get(key):
        return known[1]
    if before := _positions.get(key.rpartition(" ")[0]):
        bags = before[0].fitting(history[-1])
    else:
        bags = Bags.every(alphabet, len(history[0].word)).fitting_all(history)
    _positions.keep(key, bags, settled := bags.settled())
    return settled
