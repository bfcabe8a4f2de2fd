import random
from collections.abc import Iterator

from solver.computer import next_guess
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS, Move


def games(level: int, secrets: list[str]) -> Iterator[list[Move]]:
    """The computer's guesses against each secret, with another seed for each game."""
    for seed, secret in enumerate(secrets):
        history: list[Move] = []
        while not history or history[-1].word != secret:
            word = next_guess(current_lexicon(), COUNTS, level, history, seed)
            history.append(Move(word, COUNTS.clue(word, secret)))
        yield history


def some_everyday_words(count: int) -> list[str]:
    return random.Random(1).sample(current_lexicon().everyday, count)
