"""A race's language, and the length of its words."""

import pytest

from accounts.models import Player
from clubs import models
from solver.calibration import puzzle_rows
from solver.lexicon import current_lexicon
from solver.word_sets import word_set
from tests.support.groups import Race
from tests.support.pages import text_of


def test_the_hosts_word_is_read_in_the_races_letters_and_shown_as_it_is_written(
    start_race, host, ben, cy
):
    race = start_race(language="de", length=6, word=" Größe ")
    view = race.view(ben)
    assert [view[name] for name in ("language", "length", "spelling")] == ["de", 6, None]
    assert race.play(ben, "GRÖSSE")["result"]["score"] == 1
    race.play(cy, "schule", "größe")
    view = race.view(host)
    assert (view["word"], view["spelling"].lower()) == ("grösse", "größe")
    assert view["standings"][1]["board"] == [
        {"word": "schule", "clue": 2},
        {"word": "grösse", "clue": 6},
    ]
    assert "six letters" in race.attempt(host, "next", word="katze").json()["error"]["message"]
    board = ben.view(race.do(host, "next") and race.board(ben))
    assert (board["language"], board["length"]) == ("de", 6)
    assert ben.get("/profile/export").json()["races"][0]["language"] == "de"


@pytest.mark.parametrize(("name", "value"), [("language", "xx"), ("length", 2), ("length", 9)])
def test_a_bad_option_is_named_and_makes_no_guest(ada, name, value):
    response = ada.post("/api/races", {"nickname": "Ada", name: value})
    assert response.status_code == 400
    assert name in response.json()["error"]["message"]
    assert not Player.objects.exists()


def test_the_form_starts_with_the_usual_words_and_the_api_does_not(ada, ben):
    ada.submit("/words", {"language": "ru", "length": 8})
    assert 'lang="ru" selected' in (form := ada.get("/race/new").text)
    assert 'value="8" selected' in form
    classic = Race(ada)
    assert [classic.view(ada)[name] for name in ("language", "length")] == ["en", 5]
    assert "the same five-letter word" in text_of(ben.get(classic.page))

    fields = {"nickname": "Ada", "language": "es", "length": "4"}
    refused = ada.submit("/race/new", fields | {"word": "sueño"})
    assert "needs four letters" in text_of(refused)
    assert 'lang="es" selected' in refused.text
    assert 'value="4" selected' in refused.text
    page = ada.submit("/race/new", fields | {"word": "niño"}).url
    assert "the same four-letter Spanish word" in text_of(ben.get(page))


def test_a_colour_board_has_the_rows_of_a_puzzle_of_its_length(start_race, ben):
    race = start_race(rules="colours", length=3, word="cat")
    assert ben.view(race.board(ben))["guess_limit"] == puzzle_rows(word_set("en", 3)) > 6


def test_a_guess_is_masked_by_the_races_language(start_race, host, ben):
    race = start_race(language="pt", word="pedra")
    race.play(ben, "porra")
    assert race.do(host, "end")["standings"][0]["board"][0]["word"] == "*****"


def test_a_short_list_is_dealt_to_its_end_and_then_goes_round_again(clock, ada, ben, monkeypatch):
    lexicon = current_lexicon(word_set("en", 3))
    monkeypatch.setattr(lexicon, "everyday", lexicon.everyday[:3])
    race = Race(ada, ben, length=3)
    race.do(ada, "start")
    for _ in range(5):
        race.do(ada, "end"), race.do(ada, "next")
    words = list(models.Round.objects.order_by("number").values_list("word", flat=True))
    assert set(words[:3]) == set(words[3:]) == set(lexicon.everyday)
    assert words[2] != words[3]
