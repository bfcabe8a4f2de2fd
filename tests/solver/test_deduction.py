from collections import Counter
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.clues import Move
from solver.deduction import absent_letters, proven_letters
from solver.rulesets import COUNTS
from tests.support.vectors import rows

USED = "abcdefgh"


@pytest.mark.parametrize(("clues", "proven"), rows("deduction.tsv"))
def test_known_deductions(clues, proven):
    history = [Move(clue[:5], int(clue[6:])) for clue in clues.split()]
    assert proven_letters(history) == Counter(proven.strip("-"))


def brute_force(history):
    # Letters that are in no guess are interchangeable, and Y and Z stand for them all.
    bags = map(Counter, combinations_with_replacement(USED + "yz", 5))
    guesses = [(Counter(word), clue) for word, clue in history]
    fitting = [bag for bag in bags if all((bag & word).total() == clue for word, clue in guesses)]
    least = {letter: min(bag[letter] for bag in fitting) for letter in USED + "yz"}
    return {letter: copies for letter, copies in least.items() if copies}


@settings(max_examples=150)
@given(
    st.text(USED + "z", min_size=5, max_size=5),
    st.lists(st.text(USED, min_size=5, max_size=5), max_size=8),
)
def test_proof_is_exactly_what_brute_force_finds(secret, guesses):
    history = [Move(guess, COUNTS.clue(guess, secret)) for guess in guesses]
    assert proven_letters(history) == brute_force(history)


def test_a_letter_that_was_never_guessed_can_be_proven():
    zeros = [Move(word, 0) for word in ("abcde", "fghij", "klmno", "pqrst", "uvwxy")]
    assert proven_letters(zeros) == {"z": 5}


def test_a_clue_counts_however_late_it_comes():
    idle = [Move("banjo", 0)] * 2000
    assert proven_letters(idle) == {}
    assert proven_letters([*idle, Move("baker", 3)]) == Counter("ker")


def test_absent_is_only_the_letters_of_zero_clues():
    history = [Move("banjo", 0), Move("baker", 3), Move("baked", 2)]
    assert absent_letters(history) == ["a", "b", "j", "n", "o"]
