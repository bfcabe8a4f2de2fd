"""Changing a duel's options before it begins, and the options that a browser remembers."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from tests.support.accounts import sign_up
from tests.support.players import Match


def change(player, code, **options):
    return player.post(f"/api/games/{code}/options", options)


def refusal(reply):
    return reply.json()["error"]["code"]


def test_an_invite_keeps_its_code_and_word_and_is_played_by_its_new_options(ada, ben):
    code = ada.create(equal_turns=True, clock="brisk")["code"]
    ada.lock(code, "plumb")
    view = change(ada, code, days=3, rules="colours").json()
    assert (view["code"], view["you"]["secret"], view["rules"]) == (code, "plumb", "colours")
    assert (view["days"], view["time_control"], view["equal_turns"]) == (3, None, False)
    assert change(ada, code, days=3, rules="colours").json()["version"] == view["version"]
    view = ben.lock(code, "clerk")
    assert view["deadline_at"]
    mover = ben if view["your_turn"] else ada
    assert mover.guess(code, "xysti")["you"]["guesses"][0]["clue"] == "-----"


def test_an_invite_lasts_as_long_as_its_new_options_say(clock, ada):
    code = ada.create()["code"]
    for options, days, then in (({"days": 7}, 7, 5), ({}, 1, 2)):
        change(ada, code, **options)
        left = Game.objects.get().expires_at - timezone.now()
        assert abs(left - timedelta(days=days)) < timedelta(minutes=1)
        clock.jump(days=then)
    assert refusal(change(ada, code, days=7)) == "expired"


@pytest.mark.parametrize(("word", "kept"), [("plumb", "plumb"), ("xylyl", None)])
def test_a_word_that_the_new_options_forbid_is_chosen_again(ada, word, kept):
    code = ada.create()["code"]
    ada.lock(code, word)
    view = change(ada, code, secrets="common").json()
    assert (view["you"]["secret"] or None, "lock" in view["can"]) == (kept, not kept)


def test_the_computer_can_be_swapped_until_the_word_is_locked(ada):
    code = ada.create("computer", par="auto")["code"]
    view = change(ada, code, level=3, rules="colours").json()
    assert (view["level"], view["par"], view["par_follows"]) == (3, None, False)
    view = change(ada, code, par=9).json()
    assert (view["level"], view["par"], view["rules"]) == (None, 9, "counts")
    ada.lock(code, "plumb")
    assert refusal(change(ada, code, level=1)) == "not_available"


def test_nothing_changes_once_somebody_else_is_bound(ada, ben):
    joined = ada.create()["code"]
    ben.lock(joined, "clerk")
    local = ada.create("local")["code"]
    ada.lock(local, "plumb")
    match = Match(ada, ben)
    match.finish()
    rematch = ada.do(match.code, "rematch")["rematch"]["code"]
    challenge = ada.create(opponent_from=match.code)["code"]
    daily = ada.post("/api/daily", {}).json()["code"]
    for code in (joined, local, rematch, challenge, daily, ada.create("solo")["code"]):
        assert refusal(change(ada, code, rules="colours")) == "not_available"
    assert refusal(change(ben, joined, days=1)) == "not_available"
    assert refusal(change(ben, ada.create()["code"], days=1)) == "not_seated"


def test_options_are_checked_as_a_new_games_are(ada):
    code = ada.create()["code"]
    assert "`days`" in change(ada, code, days=2).json()["error"]["message"]
    assert refusal(change(ada, code, rated=True)) == "sign_in_needed"
    sign_up(ada, "rater")
    view = change(ada, code, rated=True).json()
    assert (view["rated"], view["equal_turns"], view["secrets"]) == (True, True, "common")


def test_a_visitor_is_not_bound_by_options_that_their_page_did_not_show(ada, ben):
    code = ada.create()["code"]

    def lock_from(page):
        command = {"type": "lock", "word": "clerk", "terms": page.context["start"]["terms"]}
        return ben.post(f"/api/games/{code}/commands", command)

    page = ben.get(f"/g/{code}")
    change(ada, code, clock="brisk")
    assert refusal(lock_from(page)) == "out_of_step"
    assert ada.view(code)["opponent"] is None
    assert lock_from(ben.get(f"/g/{code}")).json()["you"]["locked"]


@pytest.mark.parametrize(
    ("stored", "days"),
    [
        (json.dumps({"days": 7}), 7),
        (json.dumps({"days": 7, "opponent": "nobody", "mode": "solo"}), 7),
        (json.dumps({"days": 7, "rated": True}), None),
        (json.dumps({"days": 99}), None),
        ("{", None),
    ],
)
def test_remembered_options_never_stop_a_game_from_starting(ada, stored, days):
    path = ada.submit("/new", {"mode": "online", "remembered": stored}).url
    view = ada.view(path.removeprefix("/g/"))
    assert (view["mode"], view["days"], view["opponent"]) == ("online", days, None)
