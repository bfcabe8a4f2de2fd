import random
from collections.abc import Iterator

from solver.clues import Move
from solver.computer import play_out
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC


def games(level: int, secrets: list[str]) -> Iterator[list[Move]]:
    """The computer's guesses against each secret, with another seed for each game."""
    for seed, secret in enumerate(secrets):
        yield play_out(current_lexicon(CLASSIC), COUNTS, level, secret, seed)


def some_everyday_words(count: int) -> list[str]:
    return random.Random(1).sample(current_lexicon(CLASSIC).everyday, count)
