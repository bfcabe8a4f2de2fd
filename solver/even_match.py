"""The Even match opponent, which takes a chosen number of guesses on average: its par.

It thinks of a word as a person does, by how well it seems to go with the clues. A word that
misses a clue by one letter may slip through, and one that misses several seldom does. The only
difference between one par and another is how much care it takes.
"""

import random

import numpy as np
from numpy.typing import NDArray

from solver.clues import History
from solver.judging import Floats, offerable
from solver.lexicon import Lexicon, Tier
from solver.rulesets import COUNTS
from solver.spelling import WORD_LENGTH
from solver.table import Indices

# The care that gives each par over the everyday words, from `python -m benchmarks.calibrate`.
CARE = {par: 2.0 * (8 / par) ** 2.5 for par in range(8, 19)}

# How readily a word of each tier comes to mind, once it may be played at all.
READINESS = np.array([1.0, 0.15, 0.1, 0.1, 0.0, 0.0])
# People are slow to think of words with a repeated letter.
REPEATS = 0.4
# The clue just heard weighs this many times as much as an older one.
LATEST = 2.0
# A good day multiplies care by up to this much, and a bad day divides it.
FORM = 1.4
# The day's form is drawn from the seed and this many moves, so that games of one seed differ too.
FORM_SET_BY = 6
# Care grows with every guess, and is the figure in CARE after this many.
WARMED_UP = 10
# From here it overlooks nothing, which bounds the length of a game.
FLAWLESS_AFTER = 30


def inclinations(
    lexicon: Lexicon, history: History, seed: int, care: float
) -> tuple[Indices, Floats]:
    """The words that it might play next, and how much it leans to each."""
    guesses = np.array([lexicon.index[move.word] for move in history], dtype=np.intp)
    given = np.array([move.clue for move in history], dtype=np.int8)[:, None]
    shared = COUNTS.clues(lexicon.table, guesses).view(np.int8)
    wrong = shared != given
    # Nobody overlooks a 0 or a 5, or rearranges a word that scored less than 5.
    plain = (given == 0) | (given == WORD_LENGTH) | (len(history) >= FLAWLESS_AFTER)
    thinkable = ~(wrong[plain[:, 0]].any(axis=0) | (wrong & (shared == WORD_LENGTH)).any(axis=0))
    thinkable[guesses] = False
    words = _vocabulary(lexicon, thinkable, thinkable & ~wrong.any(axis=0))

    misses = np.square(shared.take(words, axis=1) - given)
    doubt = misses.sum(axis=0, dtype=np.int16) + (LATEST - 1) * misses[-1:].sum(axis=0)
    care *= _form(history, seed) * len(history) / WARMED_UP
    repeats = (lexicon.table.pairs[words] % WORD_LENGTH).any(axis=1)
    readiness = READINESS[lexicon.tiers[words]] * np.where(repeats, REPEATS, 1)
    return words, readiness * np.exp(-care * doubt)


def _vocabulary(lexicon: Lexicon, thinkable: NDArray[np.bool_], fits: NDArray[np.bool_]) -> Indices:
    """Words that people know, joined by the others that fit only when no known word does."""
    known = lexicon.tiers <= Tier.FAMILIAR
    words = np.flatnonzero(thinkable & known)
    if (fits & known).any():
        return words
    field = np.flatnonzero(fits & (lexicon.weights > 0))
    if len(field) == 0:
        raise ValueError("No word in the dictionary fits these clues.")
    return np.concatenate([words, offerable(lexicon, field)])


def _form(history: History, seed: int) -> float:
    day = random.Random(f"form:{seed}:{[tuple(move) for move in history[:FORM_SET_BY]]}")
    return float(FORM ** day.uniform(-1, 1))
