import pytest

from games.models import Game, Seat
from games.room import creation
from tests.support.games import play_until_the_end
from tests.support.players import MISSES


def test_an_opponent_with_a_par_plays_to_the_end_and_keeps_it_for_a_rematch(ada):
    view = ada.create("computer", par=8)
    assert (view["par"], view["level"], view["title"]) == (8, None, "Even match, par 8")
    Seat.objects.filter(index=1).update(secret="clerk")
    ada.lock(view["code"], "plumb")
    assert play_until_the_end(ada, view["code"])["result"]["winner"] == "opponent"
    again = ada.view(ada.do(view["code"], "rematch")["rematch"]["code"])
    assert (again["par"], again["par_follows"]) == (8, False)


@pytest.mark.parametrize(
    "options", [{"mode": "computer", "par": "auto"}, {"mode": "solo", "rules": "counts"}]
)
def test_a_par_that_follows_results_is_worked_out_for_each_game(ada, monkeypatch, options):
    pars = iter([15, 13])
    monkeypatch.setattr(creation, "even_par", lambda player, word_set: next(pars))
    view = ada.create(**options)
    if "lock" in view["can"]:
        ada.lock(view["code"], "plumb")
    ada.do(view["code"], "leave")
    again = ada.view(ada.do(view["code"], "rematch")["rematch"]["code"])
    assert (view["par"], again["par"], again["par_follows"]) == (15, 13, True)


def test_a_solo_game_with_counts_has_no_limit(ada):
    view = ada.create("solo", rules="counts")
    assert (view["guess_limit"], view["opponent"], view["status"]) == (None, None, "playing")
    Seat.objects.filter(index=1).update(secret="clerk")
    for word in MISSES:
        ada.guess(view["code"], word)
    assert ada.guess(view["code"], "clerk")["result"]["score"] == len(MISSES) + 1
    assert ada.me()["played"] == 0


def test_the_form_takes_a_par(ada):
    for par in ("12", "auto"):
        assert ada.submit("/new", {"mode": "computer", "par": par}).status_code == 302
    assert list(Game.objects.order_by("pk").values_list("par_follows", flat=True)) == [False, True]
    assert Game.objects.get(par_follows=False).par == 12


@pytest.mark.parametrize(
    ("body", "named"),
    [
        *(({"mode": "computer", "par": par}, "par") for par in (7, 19, 0, 9.5, True, "even", [9])),
        ({"mode": "computer", "par": 9, "rules": "colours"}, "par"),
        ({"mode": "computer", "par": 9, "level": 1}, "par"),
        ({"mode": "online", "par": 9}, "par"),
        ({"mode": "solo", "rules": "counts", "par": 9}, "par"),
        ({"mode": "solo", "rules": "counts", "hard": True}, "hard"),
    ],
)
def test_a_bad_option_is_named(ada, body, named):
    response = ada.post("/api/games", body)
    assert response.status_code == 400
    assert f"{named}`" in response.json()["error"]["message"]
    assert not Game.objects.exists()
