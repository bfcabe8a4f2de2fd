"""The examples that explain the clues, and what the help says of them."""

import re

import pytest
from django.urls import reverse
from msgspec.structs import astuple

from games.models import Game
from games.templatetags.tiles import first_example
from solver.clues import Move
from solver.deduction import impossible_letters, proven_letters
from solver.examples import examples_in
from solver.lexicon import current_lexicon
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import every_word_set, languages
from tests.support.pages import text_of


@pytest.fixture(params=languages())
def examples(request):
    return examples_in(request.param)


def colours_of(letter, guess, secret):
    colours = COLOURS.show(Move(guess, COLOURS.clue(guess, secret)))
    return sorted(colour for c, colour in zip(guess, colours, strict=True) if c == letter)


@pytest.mark.parametrize("words", every_word_set(), ids=str)
def test_it_is_true_and_in_the_games_own_words(words):
    example = first_example(Game(language=words.language.code, length=words.length))
    assert all(map(words.can_spell, (example.guess, example.secret)))
    assert COUNTS.clue(example.guess, example.secret) == 2
    assert [a for a, b in zip(example.guess, example.secret, strict=True) if a == b] == [
        example.placed
    ]
    assert example.elsewhere in set(example.guess) & set(example.secret) - {example.placed}


def test_the_words_are_everyday_ones_and_do_not_give_the_guided_game_away(examples):
    words = {*astuple(examples.clues), *astuple(examples.order), *astuple(examples.proof)}
    assert words <= set(current_lexicon(examples.word_set).everyday)
    assert examples.lesson.secret not in words


def test_each_guess_shows_what_is_said_of_it(examples):
    clues, order = examples.clues, examples.order
    assert COUNTS.clue(clues.zero, clues.secret) == 0
    assert COUNTS.clue(clues.two, clues.secret) == len(set(clues.shared)) == 2
    assert clues.secret.count(clues.doubled) == 2
    assert colours_of(clues.doubled, clues.double, clues.secret) == ["g", "y"]
    assert clues.surplus.count(clues.extra) == clues.secret.count(clues.extra) + 1
    assert colours_of(clues.extra, clues.surplus, clues.secret).count("-") == 1
    assert sorted(order.anagram) == sorted(order.secret)
    assert order.anagram != order.secret


def test_the_board_would_mark_the_proof_as_the_help_does(examples):
    proof, alphabet = examples.proof, examples.word_set.alphabet
    moves = [Move(word, COUNTS.clue(word, proof.secret)) for word in (proof.zero, proof.three)]
    assert [move.clue for move in moves] == [0, 3]
    assert (len(set(proof.ruled_out)), len(set(proof.proven))) == (2, 3)
    assert set(impossible_letters(moves, alphabet)) == set(proof.zero)
    assert proven_letters(moves, alphabet) == dict.fromkeys(proof.proven, 1)


def test_the_help_is_in_the_players_words_and_a_games_help_in_its_own(ada, examples):
    ada.submit(reverse("words"), {"language": examples.language})
    page = ada.get("/how-to-play")
    assert f"Say the secret is {examples.clues.secret.upper()}" in text_of(page)
    assert set(
        re.findall(
            r'lang="(\w+)" translate="no"', page.text.partition("<main")[2].partition("</main")[0]
        )
    ) == {examples.language}

    game = ada.get(f"/g/{ada.create('computer', language='de', length=4)['code']}")
    assert "but your game works the same way. Say the secret is TASSE" in text_of(game)
