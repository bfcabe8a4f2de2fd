import pytest

from games.models import Game
from tests.support.games import start_computer_game
from tests.support.players import error_of


def why(player, code, letter):
    return player.get(f"/api/games/{code}/why/{letter}")


@pytest.fixture
def code(ada):
    code = start_computer_game(ada, level=1)
    for word in ("crane", "banjo", "baker"):
        ada.guess(code, word)
    return code


def test_every_settled_letter_has_a_reason_and_no_other_does(ada, code):
    you = ada.guess(code, "depot")["you"]
    assert (you["absent"], you["impossible"]) == (list("abjno"), list("abdjnopt"))
    answers = {letter: why(ada, code, letter).json() for letter in "abcdefghijklmnopqrstuvwxyz"}
    verdicts = {letter: a.get("verdict") or a["error"]["code"] for letter, a in answers.items()}
    settled = dict.fromkeys(you["proven"], "in") | dict.fromkeys(you["impossible"], "out")
    assert verdicts == dict.fromkeys(answers, "not_available") | settled
    assert answers["k"]["guesses"] == [2, 3]
    assert all(answers[c]["text"] == " ".join(answers[c]["paragraphs"]) != "" for c in settled)


def test_the_letter_is_read_as_people_type_it(ada, code):
    assert why(ada, code, "K").json() == why(ada, code, "%20k").json() == why(ada, code, "k").json()
    for letter in ("ke", "7", "%20", "%00", "%D0%B6", "k?seat=2"):
        assert error_of(why(ada, code, letter)) == "bad_request"


def test_only_a_player_may_ask_and_only_of_their_own_clues(match, eve):
    match.first.guess(match.code, "sixty")
    assert why(match.first, match.code, "s").status_code == 200
    for seat in "01":
        assert error_of(why(match.second, match.code, f"s?seat={seat}")) == "not_available"
    assert error_of(why(eve, match.code, "s")) == "room_full"


def test_a_shared_device_names_the_side(ada):
    code = ada.create("local")["code"]
    Game.objects.update(starter=0)
    ada.lock(code, "plumb")
    ada.lock(code, "clerk")
    ada.guess(code, "banjo")
    assert error_of(why(ada, code, "b")) == "not_available"
    assert why(ada, code, "b?seat=0").json()["verdict"] == "out"


def test_colours_speak_for_themselves(ada):
    view = ada.guess(ada.create("solo")["code"], "aalii")
    assert "impossible" not in view["you"]
    assert error_of(why(ada, view["code"], "a")) == "not_available"
