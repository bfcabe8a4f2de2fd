"""How good each guess is in a position, looking one guess ahead.

Level 3 uses this where its book ends, and so do hints and the review. A field is the words that
could still be the secret, and a probe is a word that is guessed only to learn something.
"""

import numpy as np
from numpy.typing import NDArray

from solver.clues import Clues, History, RuleSet
from solver.lexicon import Indices, Lexicon, Tier

Floats = NDArray[np.float64]

# All guesses are first judged on a sample of a larger field, and only the finalists on all of it.
SAMPLE_SIZE = 200
FINALISTS = 32
# Guesses within this many bits of the best are as good, and the more familiar is preferred.
NEAR_EQUAL_BITS = 0.02
# The worth, in bits, of a guess that is sure to win.
WINNING_BITS = 2.0
# With no more clues than this, each clue's chance is added up in a pass of its own.
FEW_CLUES = 9
# With more clues than this, most never occur, and a column for each would cost far too much.
MANY_CLUES = 256


def fitting(lexicon: Lexicon, rules: RuleSet, heeded: History, guessed: History) -> Indices:
    """The possible secrets, not yet guessed, that would have given all the heeded clues."""
    guesses = np.array([lexicon.index[move.word] for move in heeded], dtype=np.intp)
    given = np.array([move.clue for move in heeded], dtype=np.uint16)
    fits = (rules.clues(lexicon.table, guesses) == given[:, None]).all(axis=0)
    fits[[lexicon.index[move.word] for move in guessed]] = False
    return np.flatnonzero(fits & (lexicon.weights > 0))


def offerable(lexicon: Lexicon, field: Indices) -> Indices:
    """The field without its crude words, unless it has no others."""
    polite = field.compress(lexicon.tiers[field] != Tier.CRUDE)
    return polite if len(polite) else field


def has_polite(lexicon: Lexicon, field: Indices) -> bool:
    """Whether it has a word to offer even though the secret may be none of them."""
    return bool((lexicon.tiers[field] != Tier.CRUDE).any())


def clue_chances(
    lexicon: Lexicon, rules: RuleSet, guesses: Indices, secrets: Indices, chances: Floats
) -> Floats:
    """A row for each guess: the chances of its clues, in no set order, with zeros among them."""
    clues = rules.clues(lexicon.table, guesses, secrets)
    count = rules.clue_count(lexicon.word_set.length)
    if count <= FEW_CLUES:
        narrow = chances.astype(np.float32)
        each = [np.einsum("gs,s->g", clues == clue, narrow) for clue in range(count)]
        return np.stack(each, axis=1, dtype=np.float64)
    if count <= MANY_CLUES:
        return _totals(clues, np.tile(chances, len(guesses)), count)
    # Each guess's clues are numbered afresh, in order, leaving out those that it cannot get.
    order = np.argsort(clues, axis=1, kind="stable")
    clues.sort(axis=1, kind="stable")
    numbers = np.zeros_like(clues)
    np.cumsum(clues[:, 1:] != clues[:, :-1], axis=1, out=numbers[:, 1:])
    return _totals(numbers, chances[order.ravel()], int(numbers.max(initial=0)) + 1)


def _totals(clues: Clues, chances: Floats, count: int) -> Floats:
    cells = (clues + np.arange(len(clues))[:, None] * count).ravel()
    totals = np.bincount(cells, chances, len(clues) * count).astype(np.float64, copy=False)
    return totals.reshape(len(clues), count)


def worth_of(
    lexicon: Lexicon, rules: RuleSet, guesses: Indices, field: Indices, *, sampled: bool = False
) -> Floats:
    """What each guess tells on average, in bits, plus its chance of winning at once."""
    chances = np.zeros(len(lexicon.words))
    chances[field] = lexicon.weights[field] / lexicon.weights[field].sum()
    secrets, shares = field, chances[field]
    if sampled:  # Evenly spaced through the field, so that it needs no seed.
        points = (np.arange(SAMPLE_SIZE) + 0.5) / SAMPLE_SIZE
        secrets = field[np.searchsorted(np.cumsum(shares), points)]
        shares = np.full(SAMPLE_SIZE, 1 / SAMPLE_SIZE)
    by_clue = clue_chances(lexicon, rules, guesses, secrets, shares)
    # A certain clue tells nothing, whatever the rounding says.
    tells = np.count_nonzero(by_clue, axis=1) > 1
    logs = np.log2(by_clue, out=np.zeros_like(by_clue), where=by_clue > 0)
    bits = -np.einsum("gc,gc->g", by_clue, logs) * tells
    worth: Floats = bits + WINNING_BITS * chances[guesses]
    return worth


def best_guesses(
    lexicon: Lexicon,
    rules: RuleSet,
    field: Indices,
    probes: Indices | None = None,
    leeway: float = NEAR_EQUAL_BITS,
) -> tuple[Indices, float]:
    """The most familiar of the guesses that are as good as the best, and the best one's worth."""
    probes = lexicon.probes if probes is None else probes
    if rules.clue_count(lexicon.word_set.length) > MANY_CLUES:
        # Each takes long to weigh, and so many split the field well that these are enough.
        probes = probes.compress(lexicon.tiers[probes] == Tier.EVERYDAY)
    guesses = offerable(lexicon, field)
    if len(field) > SAMPLE_SIZE:
        rough = worth_of(lexicon, rules, probes, field, sampled=True)
        guesses = np.union1d(probes[np.argsort(-rough)[:FINALISTS]], guesses[:1])
    elif len(field) > 2:
        guesses = np.union1d(guesses, probes)
    worth = worth_of(lexicon, rules, guesses, field)
    near = guesses[(worth >= worth.max() - leeway) & (worth > 0)]
    tiers = lexicon.tiers[near]
    return near[tiers == tiers.min()], float(worth.max())
