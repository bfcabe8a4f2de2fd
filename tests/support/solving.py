"""Words, and whole games of the computer's, for tests of the solver."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement

from hypothesis import strategies as st

from games.wording.review import Commentary
from solver.clues import Move
from solver.computer import next_guess
from solver.lexicon import Tier, current_lexicon, spelling_of
from solver.review_process import build_review
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC, languages

lexicon = current_lexicon(CLASSIC)
ENGLISH, RUSSIAN = CLASSIC.alphabet, languages()["ru"].letters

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


def worded_review(words, case):
    """One side of a review, as the API gives it."""
    review = build_review(words, case)
    return Commentary(review, spelling_of(review.case.secret, review.case.word_set)).fields()


def history_of(clues):
    """From text such as "banjo:0 baker:3"."""
    return [Move(clue[:5], int(clue[6:])) for clue in clues.split()]


def scored(guesses, secret):
    return [Move(guess, COUNTS.clue(guess, secret)) for guess in guesses]


USED = "abcdefgh"
# Letters that are in no guess are interchangeable, and Y and Z stand for them all.
SMALL_ALPHABET = USED + "yz"
_SMALL_BAGS = [Counter(bag) for bag in combinations_with_replacement(SMALL_ALPHABET, 5)]


@cache
def _giving(word, clue):
    guess = Counter(word)
    return {n for n, bag in enumerate(_SMALL_BAGS) if (bag & guess).total() == clue}


def brute_force(history):
    """Every choice of five letters from the small alphabet that gives these clues."""
    places = set(range(len(_SMALL_BAGS))).intersection(*(_giving(*move) for move in history))
    return [_SMALL_BAGS[place] for place in places]


@st.composite
def small_histories(draw):
    secret = draw(st.text(USED + "z", min_size=5, max_size=5))
    guess = st.text(USED, min_size=5, max_size=5) | st.permutations(USED).map(
        lambda p: "".join(p[:5])
    )
    guesses = draw(st.lists(guess, max_size=8, unique=True))
    return scored(guesses, secret)
