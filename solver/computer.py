"""The computer's play: the three levels, and the Even match opponent's pars.

A move depends on the computer's own guesses, their clues and a seed, and never on the secret.

Level 1 plays a word that fits a random few of its clues, and Level 2 one that fits them all. Level
3 follows its book, and plays the guess of greatest worth where the book ends or does not apply.
"""

import math
import random

import numpy as np

from solver import even_match
from solver.book import Book, shipped_book
from solver.calibration import calibration_of
from solver.clues import History, Move, RuleSet
from solver.evaluation import Floats, best_guesses, fitting, has_polite, offerable
from solver.lexicon import Indices, Lexicon, Tier
from solver.rulesets import COUNTS
from solver.word_sets import DEFAULT_LENGTH

LEVELS = (1, 2, 3)

# How much likelier than a rare word each tier is to be played, when any of them would do.
LEANING = np.array([80.0, 12.0, 1.0, 1.0, 1.0, 0.0])

# Level 1 heeds one more clue for every so many guesses: GUESSES_PER_CLUE on an ordinary day, and
# up to PACE more or fewer on another. From FOCUSED_AFTER it heeds them all.
GUESSES_PER_CLUE = 2.6
PACE = 1.3
FOCUSED_AFTER = 26
# In this many first guesses it overlooks a clue if it can, so that a beginner has time to think.
HEAD_START = 6

# With no book, Level 3 gives up as many bits as this so as not to open every game with one word.
OPENING_LEEWAY = 0.1

# A day's form comes from the seed and this many clues, so that games of one seed differ too.
FORM_SET_BY = 5
GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


def next_guess(
    lexicon: Lexicon,
    rules: RuleSet,
    level: int | None,
    history: History,
    seed: int,
    book: Book | None = None,
    *,
    par: int | None = None,
) -> str:
    """The computer's next word, at a level or else to a par. Equal arguments give equal words."""
    if par is not None:
        if level is not None or rules.name != COUNTS.name:
            raise ValueError("A par is played with counts and no level.")
        carelessness = calibration_of(lexicon.word_set).carelessness_at(par)
        return even_guess(lexicon, history, seed, carelessness)
    if level == 3:
        book = book or shipped_book(lexicon.word_set, rules)
        if book and (word := book.look_up(lexicon, history, seed)):
            return word

    if level == 1:
        rng = _dice(seed, history)
        field = _half_remembered(lexicon, rules, history, _form(seed, history), rng)
    else:
        rng = random.Random(f"{seed}:{len(history)}")
        field = fitting(lexicon, rules, history, history)
    if len(field) == 0:
        raise ValueError("No word in the dictionary fits these clues.")
    if level != 3:
        choices = offerable(lexicon, field)
    elif history or book:
        choices, _ = best_guesses(lexicon, rules, field)
    else:
        choices, _ = best_guesses(lexicon, rules, field, leeway=OPENING_LEEWAY)
    return _draw(lexicon, choices, LEANING[lexicon.tiers[choices]], rng)


def even_guess(lexicon: Lexicon, history: History, seed: int, carelessness: float) -> str:
    """The Even match opponent's next word, at any carelessness."""
    choices, leaning = even_match.inclinations(lexicon, history, carelessness, _form(seed, history))
    return _draw(lexicon, choices, leaning, _dice(seed, history))


def _half_remembered(
    lexicon: Lexicon, rules: RuleSet, history: History, form: float, rng: random.Random
) -> Indices:
    """The words that seem to Level 1 to fit."""
    guesses_per_clue = GUESSES_PER_CLUE + PACE * (1 - 2 * form)
    # A longer word's clue tells more, yet a beginner needs no fewer guesses for it.
    guesses_per_clue *= max(1, lexicon.word_set.length / DEFAULT_LENGTH)
    count = len(history) if len(history) >= FOCUSED_AFTER else int(len(history) / guesses_per_clue)
    # Anyone would try the anagrams after hearing that all the letters are right.
    best_clue = rules.clue(lexicon.words[0], lexicon.words[0])
    all_right = [move for move in history if move.clue == best_clue]
    field = fitting(lexicon, rules, rng.sample(history, count) + all_right, history)
    if len(history) < HEAD_START:
        hasty = np.setdiff1d(field, fitting(lexicon, rules, history, history), assume_unique=True)
        if (lexicon.tiers[hasty] != Tier.CRUDE).any():
            return hasty
    return field


def _form(seed: int, history: History) -> float:
    """How good a day the computer is having, from 0 to 1."""
    if len(history) < FORM_SET_BY:
        return 0.5
    # Steps of the golden ratio share out good and bad days more evenly than chance would, so that
    # no seed is luckier than another.
    base = COUNTS.clue_count(len(history[0].word))
    steps = sum(move.clue * base**n for n, move in enumerate(history[:FORM_SET_BY]))
    return (random.Random(f"{seed}:form").random() + steps * GOLDEN_RATIO) % 1


def _dice(seed: int, history: History) -> random.Random:
    return random.Random(f"{seed}:" + "".join(f"{word}{clue}" for word, clue in history))


def _draw(lexicon: Lexicon, choices: Indices, leaning: Floats, rng: random.Random) -> str:
    running = np.cumsum(leaning)
    return lexicon.words[int(choices[np.searchsorted(running, rng.random() * running[-1])])]


def play_out(
    lexicon: Lexicon,
    rules: RuleSet,
    level: int | None,
    secret: str,
    seed: int,
    *,
    par: int | None = None,
) -> list[Move]:
    """Referee a whole game: the secret is used here to give clues, and goes no further.

    The computer cannot find a secret that the lexicon lacks, and is told it once nothing else fits.
    """
    history: list[Move] = []
    while not history or history[-1].word != secret:
        if secret in lexicon or has_polite(lexicon, fitting(lexicon, rules, history, history)):
            word = next_guess(lexicon, rules, level, history, seed, par=par)
        else:
            word = secret
        history.append(Move(word, rules.clue(word, secret)))
    return history
