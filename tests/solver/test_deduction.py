import random
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given, settings

from solver import deduction
from solver.bags import Bags
from solver.clues import Move
from solver.deduction import absent_letters, impossible_letters, proven_letters
from solver.word_sets import LENGTHS
from tests.support.sentences import fitting
from tests.support.solving import (
    ENGLISH,
    RUSSIAN,
    USED,
    brute_force,
    history_of,
    scored,
    small_histories,
)
from tests.support.vectors import rows


@pytest.mark.parametrize(("clues", "proven"), rows("deduction.tsv"))
def test_known_deductions(clues, proven):
    assert proven_letters(history_of(clues), ENGLISH) == Counter(proven.strip("-"))


@settings(max_examples=150)
@given(small_histories())
def test_proof_is_exactly_what_brute_force_finds(history):
    fitting = brute_force(history)
    least = {letter: min(bag.get(letter, 0) for bag in fitting) for letter in fitting[0]}
    assert proven_letters(history, ENGLISH) == +Counter(least)
    impossible = [c for c in ENGLISH if not any(bag[c if c in USED else "z"] for bag in fitting)]
    assert impossible_letters(history, ENGLISH) == impossible
    assert set(absent_letters(history)) <= set(impossible)


def check_against_every_bag(history, alphabet):
    bags = fitting(history, alphabet)
    least = [(letter, held.min()) for letter, held in bags.items() if held.min()]
    assert [*proven_letters(history, alphabet).items()] == least
    assert impossible_letters(history, alphabet) == [c for c in alphabet if not bags[c].any()]
    every = Bags.every(alphabet, len(history[0].word))
    assert every.fitting_all(history).count() == len(bags[alphabet[0]])


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("alphabet", ["ba", "zñnä", "яюэьыъщ", "abcdefghij"])
def test_proof_is_exact_at_every_length_in_any_alphabet(alphabet, length):
    rng = random.Random(length)
    for game in range(15):
        weights = [rng.random() ** 2 for _ in alphabet]
        secret, *guesses = ("".join(rng.choices(alphabet, weights, k=length)) for _ in range(8))
        history = scored(guesses, secret)
        # Forwards each position follows from the last, and backwards it is worked out afresh.
        for made in sorted(range(1, 8), reverse=bool(game % 2)):
            check_against_every_bag(history[:made], alphabet)


@pytest.mark.parametrize(("alphabet", "length"), [(RUSSIAN + "ё", 3), (RUSSIAN, 4), (ENGLISH, 5)])
def test_proof_is_exact_in_a_whole_alphabet_with_more_than_64_copies_tried(alphabet, length):
    rng = random.Random(1)
    for _ in range(3):
        secret = "".join(rng.choices(alphabet, k=length))
        guesses = [
            c * (length - 1) + rng.choice(alphabet) for c in rng.sample(alphabet, len(alphabet))
        ]
        history = scored(guesses, secret)
        assert len(Bags.every(alphabet, length).fitting_all(history).bits) > 64
        for made in range(len(history) - 12, len(history) + 1):
            check_against_every_bag(history[:made], alphabet)


def test_with_no_guesses_nothing_is_settled():
    assert (proven_letters([], ENGLISH), impossible_letters([], ENGLISH)) == ({}, [])


def test_the_same_clues_settle_more_in_a_smaller_alphabet():
    history = [Move("abc", 0)]
    assert (proven_letters(history, "abcd"), proven_letters(history, "abcde")) == ({"d": 3}, {})


def test_clues_that_nothing_fits_are_refused():
    with pytest.raises(ValueError, match="fits these clues"):
        proven_letters(history_of("earth:5 heart:4"), ENGLISH)


def test_guesses_that_leave_the_most_open_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(deduction, "_positions", deduction._Positions())
    rng = random.Random(1)
    tracemalloc.start()
    try:
        for _ in range(12):
            letters = "".join(rng.sample(RUSSIAN, 32))
            history = [Move(letters[n : n + 8], 2) for n in range(0, 32, 8)]
            assert impossible_letters(history, RUSSIAN) == []
        kept, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < deduction.CACHE_BYTES
    assert most < 2 * deduction.CACHE_BYTES


def test_a_proven_letter_can_rule_out_the_rest_of_a_guess():
    history = history_of("crane:1 sport:2 spout:1")
    assert proven_letters(history, ENGLISH) == {"r": 1}
    assert impossible_letters(history, ENGLISH) == list("acenu")


def test_a_letter_that_was_never_guessed_can_be_proven():
    zeros = [Move(word, 0) for word in ("abcde", "fghij", "klmno", "pqrst", "uvwxy")]
    assert proven_letters(zeros, ENGLISH) == {"z": 5}


def test_a_clue_counts_however_late_it_comes():
    idle = [Move("banjo", 0)] * 2000
    assert proven_letters(idle, ENGLISH) == {}
    assert proven_letters([*idle, Move("baker", 3)], ENGLISH) == Counter("ker")
    assert "s" in impossible_letters([*idle, Move("baker", 3), Move("skier", 3)], ENGLISH)


def test_absent_is_only_the_letters_of_zero_clues():
    history = [Move("banjo", 0), Move("baker", 3), Move("baked", 2)]
    assert absent_letters(history) == ["a", "b", "j", "n", "o"]
