"""The routes of a seek."""

import pytest

from accounts.models import Player
from games.models import Game
from ladder.models import Seek
from tests.support.accounts import sign_up
from tests.support.players import LocalPlayer, error_of
from tests.support.seeks import QuickMatch, cancel_seek, pair, refused_seek, seek


def look(player, query=""):
    return player.get(f"/api/seek{query}").json()


def test_two_visitors_with_no_cookie_get_one_fair_game(clock, ada, ben):
    assert seek(ada) == {
        "status": "waiting",
        "rules": "counts",
        "language": "en",
        "others": 0,
        "others_elsewhere": {"colours": 0},
        "playing": 0,
        "waited": 0,
    }
    reply = seek(ben, rules="counts")
    assert reply == {
        "status": "paired",
        "rules": "counts",
        "language": "en",
        "code": Game.objects.get().code,
    }
    assert seek(ada) == seek(ben, rules="colours") == look(ada) == reply
    view = ada.view(reply["code"])
    assert view["opponent"]["name"] == ben.me()["name"]
    assert (view["quick_match"], view["equal_turns"], view["secrets"]) == (True, True, "common")


@pytest.mark.parametrize(("accounts", "rated"), [(0, False), (1, False), (2, True)])
def test_it_is_rated_between_two_accounts(ada, ben, accounts, rated):
    for player, name in [(ada, "ada"), (ben, "ben")][:accounts]:
        sign_up(player, name)
    assert ada.view(pair(ada, ben))["rated"] is rated


def test_the_code_holds_until_the_game_is_over(ada, ben, eve):
    game = QuickMatch(ada, ben)
    assert seek(ada)["code"] == game.code
    assert seek(eve, rules="colours")["playing"] == 2
    game.finish()
    assert seek(eve, rules="colours")["playing"] == 0
    assert look(ada)["status"] == "idle"
    assert pair(ada, ben) != game.code


@pytest.mark.parametrize("rules", ["chess", "", 5, ["counts"]])
def test_bad_rules_are_named_and_change_nothing(ada, rules):
    response = ada.post("/api/seek", {"rules": rules})
    assert (response.status_code, error_of(response)) == (400, "bad_request")
    assert "rules" in response.json()["error"]["message"]
    assert not Player.objects.exists()


def test_an_empty_body_asks_for_counts(ada):
    assert ada.client.generic("POST", "/api/seek").json()["rules"] == "counts"


def test_each_rule_set_has_a_pool_and_a_seek_moves_between_them(ada, ben):
    seek(ada, rules="colours")
    assert seek(ben)["others_elsewhere"] == {"colours": 1}
    code = seek(ben, rules="colours")["code"]
    assert ben.view(code)["rules"] == "colours"
    assert Seek.objects.count() == 2


def test_a_second_tab_shares_the_seek(clock, ada):
    seek(ada)
    clock.jump(seconds=5)
    reply = seek(ada.second_tab())
    assert (reply["status"], reply["others"], reply["waited"]) == ("waiting", 0, 5)


def test_polling_keeps_a_seek_alive_and_spends_one_new_game(clock, settings, ada, ben):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "2/hour"}
    for _ in range(20):
        seek(ada)
        clock.jump(seconds=10)
    assert seek(ben)["code"] == seek(ada)["code"]
    ada.create()
    assert error_of(ada.post("/api/games", {"mode": "online"})) == "rate_limited"


def test_a_seek_past_the_limit_on_new_games_is_refused(settings, ada):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "1/hour"}
    ada.create()
    assert refused_seek(ada) == "rate_limited"
    assert not Seek.objects.exists()


def test_a_lapsed_seek_is_not_counted_or_paired_but_keeps_its_place_a_while(clock, ada, ben):
    seek(ada)
    clock.jump(seconds=15)
    assert seek(ben)["others"] == 0
    assert (look(ada)["status"], look(ada)["others"]) == ("waiting", 1)
    cancel_seek(ben)
    clock.jump(seconds=60)
    assert seek(ada)["waited"] == 75
    clock.jump(minutes=3)
    assert look(ada)["status"] == "idle"
    assert seek(ada)["waited"] == 0


def test_looking_changes_nothing(ada, ben):
    seek(ben, rules="colours")
    assert look(ada, "?rules=colours") == {
        "status": "idle",
        "rules": "colours",
        "language": "en",
        "others": 1,
        "others_elsewhere": {"counts": 0},
        "playing": 0,
    }
    assert error_of(ada.get("/api/seek?rules=chess")) == "bad_request"
    assert Player.objects.count() == Seek.objects.count() == 1


def test_cancelling_says_what_happened(ada, ben):
    assert cancel_seek(ada) == {"status": "idle"}
    assert not Player.objects.exists()
    seek(ada)
    assert cancel_seek(ada) == {"status": "cancelled"}
    assert cancel_seek(ada) == {"status": "idle"}
    code = pair(ben, ada)
    assert cancel_seek(ben) == {
        "status": "paired",
        "rules": "counts",
        "language": "en",
        "code": code,
    }
    assert ada.view(code)["status"] == "choosing"


def test_a_seek_can_stop_and_keep_its_place(clock, ada, ben):
    seek(ada)
    assert ada.post("/api/seek/cancel?keep_place", {}).json() == {"status": "cancelled"}
    assert seek(ben)["others"] == 0
    cancel_seek(ben)
    clock.jump(seconds=30)
    assert seek(ada)["waited"] == 30


def test_whoever_was_let_down_goes_to_the_front_for_nothing(clock, settings, ada, ben, eve):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "1/hour"}
    code = pair(ada, ben)
    ada.lock(code, "plumb")
    clock.run(seconds=62)
    # No seek is made for Ada: her page may have gone.
    assert seek(eve, rules="colours")["others_elsewhere"] == {"counts": 0}
    assert seek(ada)["status"] == "waiting"
    assert ada.view(code)["opponent"]["called_off"] == "absent"
    assert Seek.objects.unpaired().get(rules="counts").at_front
    assert refused_seek(ben) == "rate_limited"
    assert seek(LocalPlayer())["code"] == seek(ada)["code"]
