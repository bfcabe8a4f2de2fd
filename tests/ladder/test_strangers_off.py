"""WORDGAME_STRANGERS=off, on a site that had them on."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from games.room.overdue import call_off_barred_offers
from ladder.models import Seek, SlowSeek
from ladder.pairing import pair_everyone
from ladder.slow_seeks import pair_left_over
from tests.support.accounts import sign_up
from tests.support.groups import Club, Race
from tests.support.players import Match, error_of
from tests.support.seeks import QuickMatch, refused_seek, seek


@pytest.fixture
def accounts(ada, ben, eve):
    for player, name in (ada, "Ada"), (ben, "Ben"), (eve, "Eve"):
        sign_up(player, name)


def challenge(player, **whom):
    return player.post("/api/games", {"mode": "online", **whom})


def test_every_way_to_seek_is_refused(settings, ada):
    settings.STRANGERS = False
    assert refused_seek(ada) == refused_seek(ada, days=3) == "not_available"
    assert error_of(ada.get("/api/seek")) == "not_available"
    pages = ada.get("/quick"), ada.submit("/quick", {}), ada.submit("/quick/practice", {})
    assert {page.status_code for page in pages} == {409}
    assert ada.get("/leaderboard").status_code == 404


@pytest.mark.parametrize(
    ("model", "job", "pace"), [(Seek, pair_everyone, {}), (SlowSeek, pair_left_over, {"days": 3})]
)
def test_seeks_that_were_waiting_are_not_paired(settings, ada, ben, model, job, pace):
    seek(ada, **pace)
    seek(ben, rules="colours", **pace)
    model.objects.update(rules="counts", since=timezone.now() - timedelta(seconds=5))
    settings.STRANGERS = False
    job()
    assert not Game.objects.exists()
    assert "Open to anyone" not in ada.get("/").text
    settings.STRANGERS = True
    job()
    assert Game.objects.exists()


def test_a_quick_match_can_be_finished_and_leads_nowhere(settings, accounts, ada, eve):
    quick = QuickMatch(ada, eve)
    eve.say(quick.code, "Good luck!")
    settings.STRANGERS = False
    assert eve.refused(quick.code, "chat", text="Nice one") == "chat_off"
    assert ada.hears(quick.code) == []
    view = quick.finish()
    assert (view["status"], view["strangers_off"]) == ("finished", True)
    assert not {"rematch", "chat", "free_text"} & set(view["can"])
    assert {"block", "report"} <= set(view["can"])
    assert eve.refused(quick.code, "rematch") == "not_available"
    assert error_of(challenge(eve, opponent_from=quick.code)) == "not_available"

    for path in "/", "/profile", "/how-to-play", "/words", "/challenge", f"/g/{quick.code}":
        offers = "/quick|/leaderboard|/u/Eve|opponent_from|quick match|>Quick match"
        assert not re.findall(offers, ada.get(path).text.replace("Quick match with", "")), path


def test_a_stranger_looks_like_nobody_at_all(settings, accounts, ada, ben, eve):
    Match(ada, ben).finish()
    settings.STRANGERS = False
    real, made_up = challenge(eve, opponent="Ada"), challenge(eve, opponent="Nobody")
    assert (error_of(real), real.json()) == ("not_available", made_up.json())
    seen = [player.get("/u/Ada").status_code for player in (ada, ben, eve)]
    assert seen == [200, 200, 404]
    eve.client.logout()
    assert eve.get("/u/Ada").status_code == 404


def test_friends_by_link_keep_everything(settings, accounts, ada, ben):
    settings.STRANGERS = False
    match = Match(ada, ben)
    match.finish()
    assert "opponent_from" in ada.get("/profile").text
    games = [
        ada.do(match.code, "rematch")["rematch"]["code"],
        ada.create(opponent="Ben", rated=True)["code"],
        ada.create(opponent_from=match.code, days=3)["code"],
    ]
    call_off_barred_offers()
    for code in games:
        ben.lock(code, "clerk")
        ben.say(code, "Hello again")


def test_a_strangers_challenge_makes_no_friend(settings, accounts, ada, eve):
    taken, waiting = (eve.create(opponent="Ada", days=days)["code"] for days in (1, 3))
    eve.lock(taken, "plumb")
    ada.lock(taken, "clerk")
    settings.STRANGERS = False
    assert eve.refused(taken, "chat", text="hi") == "chat_off"
    assert ada.refused(waiting, "lock", word="clerk") == "not_available"
    call_off_barred_offers()
    assert [ada.view(code)["status"] for code in (taken, waiting)] == ["playing", "cancelled"]
    ada.do(taken, "leave")
    assert eve.refused(taken, "rematch") == "not_available"
    assert error_of(challenge(eve, opponent="Ada")) == "not_available"


def test_a_clubs_members_can_play_but_not_find_each_others_accounts(settings, accounts, ada, ben):
    settings.STRANGERS = False
    club = Club(ada, ben)
    code = club.do(ada, "challenge", member=club.id_of(ben))["code"]
    call_off_barred_offers()
    ada.lock(code, "plumb")
    ben.lock(code, "clerk")
    ben.say(code, "Hello")
    assert "rematch" in ben.do(code, "leave")["can"]
    ada.create(opponent_from=code)
    assert ada.get("/u/Ben").status_code == 404


def test_whoever_is_removed_from_a_club_is_a_stranger_again(settings, ada, eve):
    settings.STRANGERS = False
    club = Club(ada, eve)
    Race(ada, eve)
    code = club.do(eve, "challenge", member=club.id_of(ada))["code"]
    eve.lock(code, "plumb")
    ada.lock(code, "clerk")
    ada.do(code, "leave")
    assert "opponent_from" in eve.get("/profile").text

    club.do(ada, "remove", member=club.id_of(eve))
    for player in ada, eve:
        assert error_of(challenge(player, opponent_from=code)) == "not_available"
    assert eve.refused(code, "rematch") == "not_available"
    assert eve.refused(code, "chat", text="hi") == "chat_off"
    assert "opponent_from" not in eve.get("/profile").text
