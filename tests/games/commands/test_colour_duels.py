import pytest

from accounts.models import Player
from games.models import Game
from games.stats.records import score_counts
from tests.support.games import play_until_the_end
from tests.support.players import Match


def test_counts_stay_the_default(ada):
    assert {ada.create(mode)["rules"] for mode in ("online", "computer", "local")} == {"counts"}


def test_online_with_a_review_and_a_rematch(ada, ben):
    code = ada.create(rules="colours")["code"]
    Game.objects.update(starter=0)
    ada.lock(code, "plumb")
    ben.lock(code, "apple")
    you = ada.guess(code, "paper")["you"]
    assert (you["guesses"][0]["clue"], you["absent"]) == ("yygy-", ["r"])
    assert you["colours"] == {"p": "g", "a": "y", "e": "y", "r": "-"}
    ben.guess(code, "plumb")
    (verdict,) = ada.get(f"/api/games/{code}/review").json()["you"]["guesses"]
    assert (verdict["clue"], "apple" in verdict["remaining"]) == ("yygy-", True)
    assert "P elsewhere, A elsewhere, P placed" in ada.get(f"/g/{code}/review").text
    assert ada.view(ada.do(code, "rematch")["rematch"]["code"])["rules"] == "colours"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_level_solves_with_colours(ada, level):
    code = ada.create("computer", rules="colours", level=level)["code"]
    Game.objects.get().seats.filter(index=1).update(secret="clerk")
    ada.lock(code, "fuzzy")
    assert play_until_the_end(ada, code)["opponent"]["guesses"][-1] == {
        "word": "fuzzy",
        "clue": "ggggg",
    }


def test_pass_and_play(ada):
    code = ada.create("local", rules="colours")["code"]
    for _ in range(2):
        ada.lock(code, "apple")
    assert ada.guess(code, "paper")["opponent"]["guesses"][0]["clue"] == "yygy-"


def test_a_win_with_colours_is_left_out_of_the_scores(ada, ben):
    match = Match(ada, ben)
    Game.objects.update(rules="colours")
    assert match.finish()["result"]["score"] == 1
    assert match.first.me()["wins"] == 1
    assert [score_counts(player) for player in Player.objects.all()] == [{}, {}]
