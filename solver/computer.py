"""The three computer levels.

A move depends on the computer's own guesses, their clues and a seed, and never on the secret.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solver.lexicon import Lexicon, Tier
from solver.rulesets import History, Move, RuleSet
from solver.table import Indices

# How much likelier than a rare word each tier is, as a secret and as a guess.
TIER_WEIGHTS = np.array([80.0, 12.0, 1.0, 1.0])

# Level 1 heeds one more clue for every GUESSES_PER_CLUE made, and all of them from FOCUSED_AFTER.
GUESSES_PER_CLUE = 3
FOCUSED_AFTER = 14

# Level 3 judges a guess on at most this many of the possible secrets.
SAMPLE_SIZE = 400
# Guesses within this many bits of the best are as good, and the more familiar is played.
NEAR_EQUAL_BITS = 0.03
# The worth, in bits, of a guess that is sure to win.
WINNING_BITS = 2.0


@dataclass(frozen=True)
class Position:
    lexicon: Lexicon
    rules: RuleSet
    history: History
    rng: random.Random

    def fitting(self, heeded: History) -> Indices:
        """The words not yet guessed that would have given all the heeded clues."""
        index = self.lexicon.index
        guesses = np.array([index[move.word] for move in heeded], dtype=np.intp)
        given = np.array([move.clue for move in heeded], dtype=np.uint8)
        fits = (self.rules.clues(self.lexicon.table, guesses) == given[:, None]).all(axis=0)
        fits[[index[move.word] for move in self.history]] = False
        return np.flatnonzero(fits)

    def polite(self, words: Indices) -> Indices:
        return words.compress(self.lexicon.tiers[words] != Tier.CRUDE)

    def draw(self, words: Indices, count: int = 1) -> Indices:
        """Draw at random, with replacement, leaning to words that people know."""
        running = np.cumsum(TIER_WEIGHTS[self.lexicon.tiers[words]])
        points = [self.rng.random() * running[-1] for _ in range(count)]
        return words[np.searchsorted(running, points)]


def _forgiving(position: Position, possible: Indices) -> int:
    made = len(position.history)
    if made < FOCUSED_AFTER:
        heeded = position.rng.sample(position.history, made // GUESSES_PER_CLUE)
        # Anyone would try the anagrams after hearing that all five letters are right.
        heeded += [m for m in position.history if m.clue == position.rules.clue(m.word, m.word)]
        possible = position.polite(position.fitting(heeded))
    return _consistent(position, possible)


def _consistent(position: Position, possible: Indices) -> int:
    return int(position.draw(possible)[0])


def _most_informative(position: Position, possible: Indices) -> int:
    lexicon = position.lexicon
    weights = TIER_WEIGHTS[lexicon.tiers[possible]]
    win_chance = np.zeros(len(lexicon.words))
    win_chance[possible] = weights / weights.sum()
    secrets = possible
    if len(possible) > SAMPLE_SIZE:
        secrets, weights = position.draw(possible, SAMPLE_SIZE), np.ones(SAMPLE_SIZE)

    worth_trying = lexicon.tiers == Tier.EVERYDAY
    if len(possible) <= SAMPLE_SIZE:
        worth_trying[possible] = True
    worth_trying[[lexicon.index[move.word] for move in position.history]] = False
    guesses = np.flatnonzero(worth_trying)
    if len(guesses) == 0:
        return _consistent(position, possible)

    clues = position.rules.clues(lexicon.table, guesses, secrets)
    cells = clues + np.arange(len(guesses))[:, None] * position.rules.clue_count
    shares = np.bincount(
        cells.ravel(),
        weights=np.tile(weights / weights.sum(), len(guesses)),
        minlength=len(guesses) * position.rules.clue_count,
    ).reshape(len(guesses), -1)
    bits = -(shares * np.log2(shares + 1e-12)).sum(axis=1)
    worth = bits + WINNING_BITS * win_chance[guesses]
    # A guess that can neither win nor split the field is no progress, however close its worth.
    worth[(bits < 1e-9) & (win_chance[guesses] == 0)] = -1
    return int(position.draw(guesses[worth >= worth.max() - NEAR_EQUAL_BITS])[0])


LEVELS: dict[int, Callable[[Position, Indices], int]] = {
    1: _forgiving,
    2: _consistent,
    3: _most_informative,
}


def next_guess(lexicon: Lexicon, rules: RuleSet, level: int, history: History, seed: int) -> str:
    """The computer's next word. Equal arguments give equal words."""
    position = Position(lexicon, rules, history, random.Random(f"{seed}:{len(history)}"))
    possible = position.fitting(history)
    if len(possible) == 0:
        raise ValueError("No word in the dictionary fits these clues.")
    polite = position.polite(possible)
    choice = LEVELS[level](position, polite) if len(polite) else _consistent(position, possible)
    return lexicon.words[choice]


def play_out(lexicon: Lexicon, rules: RuleSet, level: int, secret: str, seed: int) -> list[Move]:
    """Referee a whole game: the secret is used here to give clues, and goes no further."""
    history: list[Move] = []
    while not history or history[-1].word != secret:
        word = next_guess(lexicon, rules, level, history, seed)
        history.append(Move(word, rules.clue(word, secret)))
    return history
