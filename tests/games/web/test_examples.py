"""The example that explains the clues on a game's page."""

import pytest

from games.models import Game
from games.templatetags.tiles import first_example
from solver.rulesets import COUNTS
from solver.word_sets import every_word_set


@pytest.mark.parametrize("words", every_word_set(), ids=str)
def test_it_is_true_and_in_the_games_own_words(words):
    example = first_example(Game(language=words.language.code, length=words.length))
    assert all(map(words.can_spell, (example.guess, example.secret)))
    assert COUNTS.clue(example.guess, example.secret) == 2
    assert [a for a, b in zip(example.guess, example.secret, strict=True) if a == b] == [
        example.placed
    ]
    assert example.elsewhere in set(example.guess) & set(example.secret) - {example.placed}
