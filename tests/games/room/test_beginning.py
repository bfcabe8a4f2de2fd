"""The minute that a quick match has to begin."""

import pytest

from accounts.models import Player
from games.models import Game
from games.room.creation import create_quick_match
from tests.support.clocks import keep_time


@pytest.fixture
def code(clock, ada, ben):
    for player in (ada, ben):
        player.post("/api/players", {})
    return create_quick_match("counts", *Player.objects.order_by("pk"), rated=False).code


def called_off():
    game = Game.objects.get()
    return game.status, [seat.called_off for seat in game.seats.order_by("index")]


def test_whoever_has_not_locked_calls_it_off_and_nobody_loses(clock, code, ada, ben):
    assert ada.lock(code, "plumb")["begin_by"] == "2027-03-01T12:01:00Z"
    keep_time(clock, 59)
    assert called_off() == ("choosing", ["", ""])
    keep_time(clock, 2)
    assert called_off() == ("cancelled", ["", "absent"])
    assert ada.view(code)["opponent"]["called_off"] == "absent"
    assert ben.refused(code, "lock", word="clerk") == "cancelled"
    assert ada.me()["played"] == ben.me()["played"] == 0


def test_both_can_be_absent(clock, code):
    keep_time(clock, 61)
    assert called_off() == ("cancelled", ["absent", "absent"])


def test_a_player_who_locks_and_goes_is_absent(clock, code, ada, ben):
    ada.lock(code, "plumb")
    assert ben.lock(code, "clerk")["cancellable_at"] is None
    keep_time(clock, 61)
    assert called_off() == ("cancelled", ["absent", ""])


def test_a_late_lock_leaves_the_other_time_to_appear(clock, code, ada, ben):
    ada.lock(code, "plumb")
    keep_time(clock, 59)
    ben.lock(code, "clerk")
    keep_time(clock, 9)
    view = ada.view(code)
    assert (view["status"], view["begin_by"], view["clock"]["you"]) == ("playing", None, 300_000)
    keep_time(clock, 60)
    assert called_off() == ("playing", ["", ""])


@pytest.mark.parametrize("command", ["cancel", "leave"])
def test_a_player_who_backs_out_is_named(code, ben, command):
    assert ben.do(code, command)["you"]["called_off"] == "left"
    assert called_off() == ("cancelled", ["", "left"])


def test_an_outage_is_nobodys_absence(clock, code, ada):
    keep_time(clock, 30)
    clock.jump(minutes=10)
    keep_time(clock, 29)
    assert ada.view(code)["begin_by"] == "2027-03-01T12:11:00Z"


def test_a_rematch_is_between_strangers_still_but_can_wait(clock, code, ada, ben):
    ada.lock(code, "plumb")
    ben.lock(code, "clerk")
    assert ada.do(code, "leave")["quick_match"]
    again = ada.do(code, "rematch")["rematch"]["code"]
    keep_time(clock, 70)
    view = ben.view(again)
    assert (view["status"], view["strangers"], view["quick_match"]) == ("choosing", True, False)
