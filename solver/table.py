"""Words as arrays, so that a clue against every word costs a few vector additions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.spelling import WORD_LENGTH

Indices = NDArray[np.intp]
Clues = NDArray[np.uint8]


class WordTable:
    """Each word is five (letter, copy) pairs: GEESE is G1 E1 E2 S1 E3.

    Two words share as many letters as they share pairs.
    """

    def __init__(self, words: Sequence[str]) -> None:
        codes = np.frombuffer("".join(words).encode("ascii"), dtype=np.uint8)
        self.letters = codes.reshape(-1, WORD_LENGTH) - ord("a")
        same = self.letters[:, :, None] == self.letters[:, None, :]
        earlier_copies = np.tril(same, k=-1).sum(axis=2)
        self.pairs: Indices = self.letters.astype(np.intp) * WORD_LENGTH + earlier_copies
        self.holds: NDArray[np.uint8] = np.zeros((26 * WORD_LENGTH, len(words)), dtype=np.uint8)
        self.holds[self.pairs, np.arange(len(words))[:, None]] = 1
        # A row for each letter, holding its copies in each word.
        self.copies = self.holds.reshape(26, WORD_LENGTH, -1).sum(axis=1, dtype=np.int8)
