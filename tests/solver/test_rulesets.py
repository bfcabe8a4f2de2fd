import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.clues import Conflict, Move
from solver.computer import play_out
from solver.evaluation import clue_chances
from solver.lexicon import WordTable, current_lexicon
from solver.rulesets import COLOURS, COUNTS, RULE_SETS
from solver.word_sets import CLASSIC, LENGTHS, word_set
from tests.support.solving import words
from tests.support.vectors import rows


def history(guesses, secret):
    return [Move(guess, COLOURS.clue(guess, secret)) for guess in guesses]


@pytest.mark.parametrize(("guess", "secret", "count", "colours"), rows("scoring.tsv"))
def test_known_counts(guess, secret, count, colours):
    assert COUNTS.clue(guess, secret) == int(count)


@given(words, words)
def test_the_clue_is_the_size_of_the_common_multiset(guess, secret):
    assert COUNTS.clue(guess, secret) == (Counter(guess) & Counter(secret)).total()


@given(words, words, st.permutations(range(5)))
def test_neither_position_nor_role_matters(guess, secret, order):
    shuffled = "".join(guess[place] for place in order)
    assert COUNTS.clue(shuffled, secret) == COUNTS.clue(secret, guess)


@pytest.mark.parametrize("rules", RULE_SETS.values())
@pytest.mark.parametrize("length", LENGTHS)
@settings(max_examples=30)
@given(st.data())
def test_bulk_scoring_agrees_with_single(rules, length, data):
    language, letters = data.draw(
        st.sampled_from([("en", "abcdez"), ("ru", "айя"), ("de", "aäüz")])
    )
    some = data.draw(
        st.lists(st.text(letters, min_size=length, max_size=length), min_size=1, max_size=8)
    )
    table, every = WordTable(some, word_set(language, length)), np.arange(len(some))
    expected = [[rules.clue(guess, secret) for secret in some] for guess in some]
    assert rules.clues(table, every).tolist() == expected
    assert rules.clues(table, every, every[:1]).tolist() == [row[:1] for row in expected]


@pytest.mark.parametrize("rules", RULE_SETS.values())
@pytest.mark.parametrize("length", LENGTHS)
def test_the_chances_of_clues_are_those_of_a_plain_count_and_take_little_room(rules, length):
    lexicon = current_lexicon(word_set("ru", length))
    guesses, secrets = np.arange(0, 200, 10), np.arange(150)
    weights = lexicon.weights[secrets].astype(float)
    found = clue_chances(lexicon, rules, guesses, secrets, weights)
    assert found.shape[1] <= 256
    for guess, row in zip(guesses, found, strict=True):
        expected = Counter()
        for secret, weight in zip(secrets, weights, strict=True):
            expected[rules.clue(lexicon.words[guess], lexicon.words[secret])] += weight
        assert sorted(row[row > 0]) == sorted(expected.values())
    assert not clue_chances(lexicon, rules, guesses, secrets[:0], weights[:0]).any()


@pytest.mark.parametrize(("guess", "secret", "count", "colours"), rows("scoring.tsv"))
def test_known_colours(guess, secret, count, colours):
    assert COLOURS.show(Move(guess, COLOURS.clue(guess, secret))) == colours


@given(words, words)
def test_greens_plus_yellows_are_the_count_clue(guess, secret):
    assert 5 - COLOURS.show(Move(guess, COLOURS.clue(guess, secret))).count("-") == COUNTS.clue(
        guess, secret
    )


@given(words, st.lists(words, max_size=6))
def test_a_keys_colour_never_falls_back(secret, guesses):
    moves = history(guesses, secret)
    keys = [
        COLOURS.knowledge(moves[:made], CLASSIC.alphabet)["colours"]
        for made in range(len(moves) + 1)
    ]
    for before, after in itertools.pairwise(keys):
        assert all("-yg".index(after[key]) >= "-yg".index(before[key]) for key in before)
    assert all((colour != "-") == (key in secret) for key, colour in keys[-1].items())


@given(words, st.lists(words, max_size=6))
def test_hard_mode_never_refuses_the_secret(secret, guesses):
    assert COLOURS.ignored_clue(history(guesses, secret), secret) is None


@pytest.mark.parametrize(
    ("guess", "ignored"),
    [
        ("plead", Conflict("paper", "p", "is_at", 3)),
        ("tapes", Conflict("paper", "p", "at_least", 2)),
        ("happy", Conflict("paper", "e", "at_least", 1)),
        ("paper", None),
    ],
)
def test_hard_mode_names_the_clue(guess, ignored):
    assert COLOURS.ignored_clue(history(["paper"], "apple"), guess) == ignored


def test_the_levels_are_in_order_with_colours_too():
    lexicon = current_lexicon(CLASSIC)
    secrets = lexicon.everyday[::30] + lexicon.words[::400]
    totals = [
        sum(
            len(play_out(lexicon, COLOURS, level, secret, seed))
            for seed, secret in enumerate(secrets)
        )
        for level in (1, 2, 3)
    ]
    assert 10 * len(secrets) > totals[0] > totals[1] > totals[2]
