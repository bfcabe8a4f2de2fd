"""Each language has pools of its own."""

import re

import pytest

from accounts.models import Player
from chat.models import Block
from games.models import Game
from ladder.models import Rating, Seek
from ladder.pairing import pair_everyone
from ladder.sockets import news_for
from tests.support.accounts import sign_in, sign_up
from tests.support.pages import text_of
from tests.support.players import LocalPlayer
from tests.support.seeks import pair, refused_seek, seek


def left_open(player):
    return [one["language"] for one in player.get("/api/inbox").json().get("left_open", [])]


def page_language(player, address):
    return re.search(r'"language": "(\w+)"', player.get(address).text)[1]


@pytest.mark.parametrize("pace", [{}, {"days": 3}])
def test_only_those_who_want_one_language_meet(ada, ben, eve, pace):
    assert seek(ada, language="es", **pace)["language"] == "es"
    reply = seek(ben, **pace)
    assert (reply["language"], reply["others"], reply["others_elsewhere"]) == (
        "en",
        0,
        {"colours": 0},
    )
    assert reply["other_languages"] == [{"rules": "counts", "language": "es", "others": 1}]
    pair_everyone()
    reply = seek(eve, language="es", **pace)
    view = ada.view(reply["code"])
    assert (reply["language"], view["language"], view["length"]) == ("es", "es", 5)
    assert "other_languages" not in seek(ben, **pace)


def test_the_job_pairs_every_language_once_their_gaps_have_widened(clock, db):
    for number, language in enumerate(["en", "ru", "en", "ru", "fr"]):
        sign_up(player := LocalPlayer(), f"player{number}")
        player.me()
        rating = 1000 + 300 * number
        Rating.objects.create(player=Player.objects.latest("pk"), rules="counts", rating=rating)
        assert seek(player, language=language)["status"] == "waiting"
    clock.jump(seconds=3)
    pair_everyone()
    assert sorted(Game.objects.values_list("language", "rated")) == [("en", True), ("ru", True)]


@pytest.mark.parametrize(
    ("name", "value"), [("language", "xx"), ("language", ""), ("language", 5), ("length", 4)]
)
def test_a_bad_option_is_named_and_makes_no_guest(ada, name, value):
    response = ada.post("/api/seek", {name: value})
    assert response.status_code == 400
    assert name in response.json()["error"]["message"]
    assert not Player.objects.exists()


def test_a_switch_keeps_its_place_and_leaves_the_usual_language_alone(clock, ada):
    ada.submit("/words", {"language": "de", "length": 7})
    assert seek(ada, length=5)["language"] == "en"
    clock.jump(seconds=5)
    assert seek(ada, language="fr")["waited"] == 5
    assert ada.second_tab().get("/api/seek").json()["language"] == "fr"
    assert ada.get("/profile/export").json()["quick_match"]["last_seek"]["language"] == "fr"
    assert Player.objects.get().word_language == "de"


def test_only_those_who_could_be_met_are_counted_in_another_language(clock, ada, ben, eve):
    seek(ada), seek(ben, language="es"), seek(eve, language="fr", rules="colours")
    ada_id, ben_id, _ = Seek.objects.order_by("pk").values_list("player", flat=True)
    Block.objects.create(player_id=ben_id, blocked_id=ada_id)
    french = [{"rules": "colours", "language": "fr", "others": 1}]
    assert seek(ada)["other_languages"] == news_for([ada_id])[ada_id]["other_languages"] == french
    assert ben.get("/api/seek").json()["other_languages"] == french
    clock.jump(seconds=15)
    assert "other_languages" not in seek(ada)


def test_the_last_opponent_is_neither_offered_nor_counted_in_another_language(ada, ben):
    ben.do(code := pair(ada, ben), "cancel")
    seek(ben, language="es")
    assert not {"just_met", "other_languages"} & seek(ada, avoid=code).keys()


def test_the_page_and_its_practice_follow_the_player_unless_they_name_a_language(ada):
    ada.submit("/words", {"language": "de", "length": 7})
    assert page_language(ada, ada.submit("/quick", {}).url) == "de"
    assert page_language(ada, ada.submit("/quick", {"language": "en"}).url) == "en"
    assert ada.get("/quick?language=xx").status_code == 400
    ada.submit("/quick/practice", {}), ada.submit("/quick/practice", {"language": "pt"})
    assert sorted(Game.objects.values_list("language", "length")) == [("de", 5), ("pt", 5)]


def test_a_slow_game_is_taken_listed_and_withdrawn_by_its_language(ada, ben):
    seek(ada, days=3, language="es"), seek(ada, days=3)
    assert left_open(ada) == ["es", "en"]
    assert "Spanish · 3 days a move" in text_of(ada.get("/"))
    assert ada.get("/api/seek?days=3").json()["language"] == "en"
    ada.post("/api/seek/cancel?days=3&language=en", {})
    assert left_open(ada) == ["es"]
    assert seek(ben)["slow_offers"] == [{"rules": "counts", "language": "es", "days": 3}]
    assert refused_seek(ben, days=3, take_only=True) == "not_available"


def test_a_slow_game_opens_again_in_its_language(ada, ben, django_capture_on_commit_callbacks):
    code = pair(ada, ben, days=3, language="ru")
    seek(ada, days=3)
    with django_capture_on_commit_callbacks(execute=True):
        ben.do(code, "cancel")
    assert left_open(ada) == ["ru", "en"]


def test_signing_in_keeps_a_slow_game_in_each_language(ada, ben):
    sign_up(ada, "ada")
    seek(ada, days=3, language="fr"), seek(ben, days=3, language="pt")
    sign_in(ben, "ada")
    downloaded = ada.get("/profile/export").json()["quick_match"]["slow_seeks"]
    assert [one["language"] for one in downloaded] == ["fr", "pt"]
