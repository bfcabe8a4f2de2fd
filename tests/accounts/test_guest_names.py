"""The names that guests are given, and the word before one that they choose."""

from itertools import product

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts import guest_names, names
from accounts.models import Player
from solver.spelling import normalise
from solver.word_sets import languages

every_language = pytest.mark.parametrize("language", guest_names.by_language())


def every_name(language):
    words = guest_names.by_language()[language]
    return {
        words.order.format(animal=animal, quality=quality)
        for gender in words.genders
        for animal, quality in product(gender.animals.split(), gender.qualities.split())
    }


def test_every_shipped_language_has_names():
    assert set(languages()) <= set(guest_names.by_language())


@every_language
def test_no_name_is_offensive_or_passes_for_a_chosen_one_or_a_word_of_the_game(language):
    given = every_name(language)
    assert len(given) > 1000
    for name in given:
        assert names.read(name, 22) == name
        assert len(name.split()) == 2
        assert not names.is_chosen(name)
    words = {word for name in given for word in name.split()}
    assert [word for word in words if 5 in {len(word), len(normalise(word))}] == []


@pytest.mark.parametrize(
    ("language", "right", "wrong"),
    [
        ("es", "Búho Astuto", "Nutria Astuto"),
        ("fr", "Loutre Joyeuse", "Joyeux Renard"),
        ("de", "Mutige Eule", "Mutiger Eule"),
        ("pt", "Coruja Curiosa", "Coruja Curioso"),
        ("ru", "Весёлый Ёжик", "Весёлый Сова"),
    ],
)
def test_the_words_agree_and_are_in_their_languages_order(language, right, wrong):
    assert every_name(language) & {right, wrong} == {right}


@pytest.mark.parametrize(
    ("page", "language"), [("de", "de"), ("pt-br", "pt"), ("it", "en"), (None, "en")]
)
def test_a_new_guest_is_named_in_the_pages_language(page, language):
    with translation.override(page):
        assert Player().name in every_name(language)


@every_language
def test_a_chosen_name_has_one_prefix_which_every_page_knows(language):
    guest = guest_names.by_language()[language].guest
    with translation.override(language):
        chosen = {names.chosen_name(typed) for typed in ("Robin", "Guest Robin", "гость Robin")}
        assert names.is_chosen("Guest Robin")
    assert chosen == {f"{guest} Robin"}
    assert names.is_chosen(f"{guest} Robin")
    assert names.without_prefix(f"{guest} Robin") == "Robin"
    with pytest.raises(ValidationError):
        names.USERNAME_VALIDATORS[0](f"{guest} Robin")
