"""The three computer levels.

A move depends on the computer's own guesses, their clues and a seed, and never on the secret.
"""

import random

import numpy as np

from solver import even_match
from solver.book import Book, shipped_book
from solver.clues import History, Move, RuleSet
from solver.judging import best_guesses, fitting, offerable
from solver.lexicon import Lexicon

LEVELS = (1, 2, 3)
PARS = range(8, 19)

# How much likelier than a rare word each tier is to be played, when any of them would do.
LEANING = np.array([80.0, 12.0, 1.0, 1.0, 1.0, 0.0])

# Level 1 heeds one more clue for every GUESSES_PER_CLUE made, and all of them from FOCUSED_AFTER.
GUESSES_PER_CLUE = 3
FOCUSED_AFTER = 14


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
    """The computer's next word. Equal arguments give equal words."""
    if par is not None:
        words, leaning = even_match.inclinations(lexicon, history, seed, even_match.CARE[par])
        chance = random.Random(f"{seed}:{[tuple(move) for move in history]}").random()
        running = np.cumsum(leaning)
        return lexicon.words[int(words[np.searchsorted(running, chance * running[-1])])]
    if level == 3:
        book = book or shipped_book(rules)
        if book and (word := book.look_up(lexicon, history, seed)):
            return word

    rng = random.Random(f"{seed}:{len(history)}")
    heeded = _remembered(rules, history, rng) if level == 1 else history
    field = fitting(lexicon, rules, heeded, history)
    if len(field) == 0:
        raise ValueError("No word in the dictionary fits these clues.")
    choices = best_guesses(lexicon, rules, field)[0] if level == 3 else offerable(lexicon, field)
    running = np.cumsum(LEANING[lexicon.tiers[choices]])
    return lexicon.words[int(choices[np.searchsorted(running, rng.random() * running[-1])])]


def _remembered(rules: RuleSet, history: History, rng: random.Random) -> History:
    if len(history) >= FOCUSED_AFTER:
        return history
    # Anyone would try the anagrams after hearing that all five letters are right.
    all_right = [move for move in history if move.clue == rules.clue(move.word, move.word)]
    return rng.sample(history, len(history) // GUESSES_PER_CLUE) + all_right


def play_out(lexicon: Lexicon, rules: RuleSet, level: int, secret: str, seed: int) -> list[Move]:
    """Referee a whole game: the secret is used here to give clues, and goes no further."""
    history: list[Move] = []
    while not history or history[-1].word != secret:
        word = next_guess(lexicon, rules, level, history, seed)
        history.append(Move(word, rules.clue(word, secret)))
    return history
