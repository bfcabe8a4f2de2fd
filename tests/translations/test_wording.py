"""Plurals, lists, dates and ordinals. The scripts' are in tests/browser/test_translations.py."""

from datetime import date

import pytest
from django.template.loader import render_to_string
from django.utils.translation import ngettext, override

from common.wording import alternatives, figure, language_name, listed, ordinal, written_date
from daily.series import PUZZLE
from games.wording.markup import set_apart
from tests.support.catalogues import PLACES, RUSSIAN_GUESSES


def test_russian_plurals():
    with override("ru"):
        for count, words in RUSSIAN_GUESSES.items():
            assert (
                ngettext("%(count)s guess", "%(count)s guesses", count) % {"count": count} == words
            )


def test_a_caption_agrees_with_its_number():
    figures = dict.fromkeys(["win_rate", "streak", "best_streak", "scores"], 0)
    for played, caption in {1: "Игра", 2: "Игры", 5: "Игр"}.items():
        context = {"series": PUZZLE, "standing": None, "figures": figures | {"played": played}}
        with override("ru"):
            card = render_to_string("daily/record.html", context)
        assert f"<dt>{caption}</dt><dd>{played}</dd>" in card


@pytest.mark.parametrize("language", PLACES)
def test_ordinals(language):
    with override(language):
        assert [ordinal(place) for place in (1, 2, 11, 21)] == PLACES[language]


@pytest.mark.parametrize(
    ("language", "letters", "day", "number", "german"),
    [
        ("en", "K, E and R", "2 March", "1,234.5", "German"),
        ("es", "K, E y R", "2 de marzo", "1.234,5", "alemán"),
        ("fr", "K, E et R", "2 mars", "1\u202f234,5", "allemand"),
        ("de", "K, E und R", "2. März", "1.234,5", "Deutsch"),
        ("pt", "K, E e R", "2 de março", "1.234,5", "alemão"),
        ("ru", "K, E и R", "2 марта", "1\u00a0234,5", "немецкий"),
    ],
)
def test_what_comes_from_cldr(language, letters, day, number, german):
    with override(language):
        assert listed("KER") == letters
        assert written_date(date(2027, 3, 2), "day") == day
        assert figure(1234.5) == number
        assert language_name("de") == german


def test_a_spanish_conjunction_changes_before_its_own_sound():
    with override("es"):
        assert listed("AYI") == "A, Y e I"
        assert listed(["ISLA", "HIELO"]) == "ISLA y HIELO"
        assert listed(["HIELO", set_apart("hilo")]) == f"HIELO e {set_apart('hilo')}"
        assert alternatives("AO") == "A u O"
        assert (listed("AO"), alternatives("AI"), listed("I")) == ("A y O", "A o I", "I")
