import re

import pytest

from games.models import Game, Seat
from tests.support.players import Match


def test_games_that_differ_only_in_the_opponents_secret_look_the_same(clock, ada, ben):
    match = Match(ada, ben, ("plumb", "earth"))
    Game.objects.update(starter=0)
    ada.guess(match.code, "crane")
    ben.guess(match.code, "moist")

    def everything_ada_gets():
        pages = [ada.get(path) for path in (f"/g/{match.code}", f"/api/games/{match.code}")]
        refusal = ada.attempt(match.code, "lock", word="earth")
        # The CSRF token is masked afresh for each page.
        texts = (response.text for response in (*pages, refusal))
        return [re.sub(r'(?<="csrfmiddlewaretoken" value=")\w+', "", text) for text in texts]

    before = everything_ada_gets()
    Seat.objects.filter(index=1).update(secret="hater")
    assert everything_ada_gets() == before


def test_the_invite_page_has_the_hosts_name_and_not_their_word(ada, ben):
    code = ada.create()["code"]
    name = ada.lock(code, "fjord")["you"]["name"]
    page = ben.get(f"/g/{code}").text
    assert name in page
    assert "fjord" not in page


def test_nothing_about_a_game_may_be_cached(match):
    for path in ("/", f"/g/{match.code}", f"/api/games/{match.code}"):
        assert "no-store" in match.host.get(path)["Cache-Control"]


@pytest.mark.parametrize("ending", ["cancelled", "expired"])
def test_the_download_keeps_a_word_secret_if_the_game_never_began(clock, ada, ben, ending):
    code = ada.create()["code"]
    ben.lock(code, "kudzu")
    if ending == "cancelled":
        ada.do(code, "cancel")
    clock.jump(days=1)
    assert ada.view(code)["status"] == ending
    assert ["kudzu" in player.get("/profile/export").text for player in (ada, ben)] == [False, True]
