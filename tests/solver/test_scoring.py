from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.lexicon import WordTable
from solver.rulesets import COUNTS, RULE_SETS
from tests.support.solving import words
from tests.support.vectors import rows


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
@given(st.lists(words, min_size=1, max_size=8))
def test_bulk_scoring_agrees_with_single(rules, some):
    table, every = WordTable(some), np.arange(len(some))
    expected = [[rules.clue(guess, secret) for secret in some] for guess in some]
    assert rules.clues(table, every).tolist() == expected
    assert rules.clues(table, every, every[:1]).tolist() == [row[:1] for row in expected]
