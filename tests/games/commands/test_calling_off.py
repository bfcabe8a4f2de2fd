"""A host who locks a word and closes the page never sees the game begin."""

import pytest

from games import rules
from games.models import Game
from games.room.changes import changing
from tests.support.accounts import record


@pytest.fixture
def code(clock, ada, ben):
    """Ben joins two hours after Ada has gone, and is to move."""
    code = ada.create()["code"]
    ada.lock(code, "plumb")
    Game.objects.update(starter=1)
    clock.jump(hours=2)
    clock.run(seconds=1)
    ben.lock(code, "clerk")
    return code


def may_call_off(player, code):
    offered = "cancel" in player.view(code)["can"]
    if not offered:
        assert player.refused(code, "cancel") == "already_started"
    return offered


@pytest.mark.parametrize("guesses", [[], ["crane"]])
def test_after_five_minutes_it_ends_with_no_result_and_no_record(clock, ada, ben, code, guesses):
    view = ben.view(code)
    assert (view["you"]["arrived"], view["opponent"]["arrived"]) == (True, False)
    assert view["cancellable_at"] == "2027-03-01T14:05:01Z"
    clock.run(seconds=299)
    for word in guesses:
        ben.guess(code, word)
    assert not may_call_off(ben, code)
    clock.run(seconds=1)
    assert may_call_off(ben, code)

    view = ben.do(code, "cancel")
    assert (view["status"], view["cancellable_at"]) == ("cancelled", None)
    assert (view["result"]["reason"], view["result"]["winner"]) == ("cancelled", None)
    assert ben.do(code, "cancel") == view
    assert record(ada) == record(ben) == (0, 0, 0, 0)
    assert ada.view(code)["you"]["arrived"] is False
    refusal = ada.attempt(code, "guess", word="moist", number=1).json()["error"]
    assert refusal == {"code": "cancelled", "message": "This game was called off."}


def test_leaving_is_still_a_loss(clock, ada, ben, code):
    clock.run(minutes=5)
    assert ben.do(code, "leave")["result"]["winner"] == "opponent"
    assert (record(ada), record(ben)) == ((1, 0, 1, 1), (0, 1, 1, 0))


def test_the_offer_goes_when_the_host_arrives(clock, ada, ben, code):
    clock.run(minutes=5)
    assert not may_call_off(ada, code)
    clock.run(minutes=40)
    assert not may_call_off(ben, code)
    view = ben.view(code)
    assert (view["opponent"]["arrived"], view["cancellable_at"]) == (True, None)


def test_a_host_with_the_game_in_a_background_tab_gets_thirty_minutes(clock, ben, code):
    clock.run([(code, 0)], minutes=29)
    assert not may_call_off(ben, code)
    clock.run([(code, 0)], minutes=1)
    assert may_call_off(ben, code)


def test_downtime_is_not_waiting(clock, ben, code):
    clock.jump(hours=1)
    clock.run(minutes=4)
    assert not may_call_off(ben, code)


def test_a_guess_from_a_tab_that_says_it_is_hidden_is_an_arrival(clock, ben, code):
    ben.guess(code, "crane")
    with changing(code) as room:
        room.duel = rules.guess(room.duel, 0, "moist", 1, {"moist"}, room.now)
    ben.guess(code, "banjo")
    clock.run(minutes=5)
    assert not may_call_off(ben, code)
    assert ben.do(code, "claim")["result"]["winner"] == "you"
