from collections import Counter
from string import ascii_lowercase

import pytest
from hypothesis import given, settings

from solver.clues import Move
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.word_sets import CLASSIC
from tests.support.solving import USED, brute_force, history_of, small_histories
from tests.support.vectors import rows


@pytest.mark.parametrize(("clues", "proven"), rows("deduction.tsv"))
def test_known_deductions(clues, proven):
    assert proven_letters(history_of(clues), CLASSIC.alphabet) == Counter(proven.strip("-"))


@settings(max_examples=150)
@given(small_histories())
def test_proof_is_exactly_what_brute_force_finds(history):
    fitting = brute_force(history)
    least = {letter: min(bag.get(letter, 0) for bag in fitting) for letter in fitting[0]}
    assert proven_letters(history, CLASSIC.alphabet) == +Counter(least)
    impossible = [
        c for c in ascii_lowercase if not any(bag[c if c in USED else "z"] for bag in fitting)
    ]
    assert impossible_letters(history, CLASSIC.alphabet) == impossible
    assert set(absent_letters(history)) <= set(impossible)


def test_a_proven_letter_can_rule_out_the_rest_of_a_guess():
    history = history_of("crane:1 sport:2 spout:1")
    assert (
        proven_letters(history, CLASSIC.alphabet),
        impossible_letters(history, CLASSIC.alphabet),
    ) == ({"r": 1}, list("acenu"))


def test_a_letter_that_was_never_guessed_can_be_proven():
    zeros = [Move(word, 0) for word in ("abcde", "fghij", "klmno", "pqrst", "uvwxy")]
    assert proven_letters(zeros, CLASSIC.alphabet) == {"z": 5}


def test_a_clue_counts_however_late_it_comes():
    idle = [Move("banjo", 0)] * 2000
    assert proven_letters(idle, CLASSIC.alphabet) == {}
    assert proven_letters([*idle, Move("baker", 3)], CLASSIC.alphabet) == Counter("ker")
    assert "s" in impossible_letters([*idle, Move("baker", 3), Move("skier", 3)], CLASSIC.alphabet)


def test_absent_is_only_the_letters_of_zero_clues():
    history = [Move("banjo", 0), Move("baker", 3), Move("baked", 2)]
    assert absent_letters(history) == ["a", "b", "j", "n", "o"]
