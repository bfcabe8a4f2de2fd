import numpy as np

from solver.clues import History, Knowledge
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.spelling import WORD_LENGTH
from solver.table import Clues, Indices, WordTable


class Counts:
    """The number of shared letters, each counted as often as it occurs in both words."""

    name = "counts"
    clue_count = WORD_LENGTH + 1

    def clue(self, guess: str, secret: str) -> int:
        return sum(min(guess.count(letter), secret.count(letter)) for letter in set(guess))

    def clues(self, table: WordTable, guesses: Indices, secrets: Indices | None = None) -> Clues:
        holds = table.holds if secrets is None else table.holds.take(secrets, axis=1)
        shared: Clues = holds[table.pairs[guesses].T].sum(axis=0, dtype=np.uint8)
        return shared

    def show(self, clue: int) -> int:
        return clue

    def knowledge(self, history: History) -> Knowledge:
        return {
            "proven": proven_letters(history),
            "absent": absent_letters(history),
            "impossible": impossible_letters(history),
        }

    def ignored_clue(self, history: History, word: str) -> str | None:
        return None  # Counts have no hard mode.
