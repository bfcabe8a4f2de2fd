"""The Even match opponent, which takes a chosen number of guesses on average: its par.

It thinks of a word as a person does, by how well it seems to go with the clues. A word that
misses a clue by one letter may slip through, and one that misses several seldom does. The only
difference between one par and another is how careless it is, which `calibration` holds.
"""

import numpy as np
from numpy.typing import NDArray

from solver.clues import History
from solver.evaluation import Floats, offerable
from solver.lexicon import Indices, Lexicon, Tier
from solver.rulesets import COUNTS

# How readily a word of each tier comes to mind, once it may be played at all.
READINESS = np.array([1.0, 0.15, 0.1, 0.1, 0.0, 0.0])
# How strongly it is drawn to common letters that it has not tried.
CURIOSITY = 6.0
# It opens with one of this many words, those that appeal most. A poor start would cost guesses.
OPENINGS = 100
# The clue just heard weighs this many times as much as an older one.
LATEST = 2
# A bad day adds up to this much carelessness, and a good day takes as much away.
FORM = 6.0
# From here it overlooks nothing, which bounds the length of a game.
FLAWLESS_AFTER = 30


def inclinations(
    lexicon: Lexicon, history: History, carelessness: float, form: float
) -> tuple[Indices, Floats]:
    """The words that it might play next, and how much it leans to each. `form` is from 0 to 1."""
    guesses = np.array([lexicon.index[move.word] for move in history], dtype=np.intp)
    given = np.array([move.clue for move in history], dtype=np.int8)
    shared = COUNTS.clues(lexicon.table, guesses).view(np.int8)
    # A word's doubt is the sum of the squares of its misses.
    # Unsigned, since twice the square of eight is too much for a signed byte.
    misses = np.square(shared - given[:, None]).view(np.uint8)
    misses[-1:] *= LATEST
    doubt = misses.sum(axis=0, dtype=np.int16)
    fits = doubt == 0
    fits[guesses] = False

    if blur := _blur(len(history), carelessness, form):
        # Nobody overlooks a 0 or a full score, or rearranges a word that scored less.
        full = lexicon.word_set.length
        glaring = (given == 0) | (given == full)
        thinkable = misses[glaring].max(axis=0, initial=0) == 0
        thinkable &= shared[given < full].max(axis=0, initial=0) < full
        thinkable[guesses] = False
        words = _vocabulary(lexicon, thinkable, fits)
        appeal = doubt[words] / (-2 * blur**2)
    else:
        words = _vocabulary(lexicon, fits, fits)
        appeal = np.zeros(len(words))
    appeal += CURIOSITY * _freshness(lexicon, guesses, words)
    leaning = READINESS[lexicon.tiers[words]] * np.exp(appeal)
    kept = slice(None) if history else np.argsort(-leaning, kind="stable")[:OPENINGS]
    return words[kept], leaning[kept]


def _blur(made: int, carelessness: float, form: float) -> float:
    """By how many letters it is apt to mistake a clue. It concentrates as the game goes on."""
    if not 0 < made < FLAWLESS_AFTER:
        return 0
    return max(0, carelessness + FORM * (1 - 2 * form)) / made


def _vocabulary(lexicon: Lexicon, thinkable: NDArray[np.bool_], fits: NDArray[np.bool_]) -> Indices:
    """Words that people know, joined by the others that fit only when no known word does."""
    known = lexicon.tiers <= Tier.FAMILIAR.value
    words = np.flatnonzero(thinkable & known)
    if (fits & known).any():
        return words
    field = np.flatnonzero(fits & (lexicon.weights > 0))
    if len(field) == 0:
        raise ValueError("No word in the dictionary fits these clues.")
    return np.concatenate([words, offerable(lexicon, field)])


def _freshness(lexicon: Lexicon, guesses: Indices, words: Indices) -> Floats:
    """For each word, how many letters it can be expected to find that no guess has tried."""
    untried = lexicon.letter_chances.copy()
    untried[lexicon.table.pairs[guesses]] = 0
    return untried[lexicon.table.pairs.take(words, axis=0)] @ np.ones(lexicon.word_set.length)
