"""Words, and whole games of the computer's, for tests of the solver."""

from collections import defaultdict

from hypothesis import strategies as st

from solver.clues import Move
from solver.computer import next_guess
from solver.lexicon import Tier, current_lexicon
from solver.rulesets import COUNTS

lexicon = current_lexicon()

# ABCDE tells all of these apart, and none of them can.
HARD_TO_SPLIT = dict.fromkeys(["fghij", "aklmn", "bcopq", "cders", "abdex"], Tier.EVERYDAY)


def play_all(level, secrets, seed, words=lexicon, history=(), book=None):
    """One game for each secret. Games with the same clues so far share the work."""
    guess = next_guess(words, COUNTS, level, history, seed, book)
    groups = defaultdict(list)
    for secret in secrets:
        if secret == guess:
            yield (*history, Move(guess, 5))
        else:
            groups[COUNTS.clue(guess, secret)].append(secret)
    assert len(history) < 49 or not groups
    for clue, group in groups.items():
        yield from play_all(level, group, seed, words, (*history, Move(guess, clue)), book)


# A small alphabet makes repeats and overlaps common.
words = st.text("abcdez", min_size=5, max_size=5)
