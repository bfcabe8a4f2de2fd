"""Who is told what, and when."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from alerts.models import Alert
from daily.models import Challenge
from games.room.changes import changing
from tests.support.accounts import sign_up
from tests.support.alerts import choose
from tests.support.players import MISSES
from tests.support.seeks import seek


def test_a_game_from_challenge_to_result(phones, begin, ada, ben):
    hers, his = phones.of(ada), phones.of(ben)
    code = ada.create(opponent="ben", days=3)["code"]
    for step in (
        lambda: None,
        lambda: ada.lock(code, "plumb"),
        lambda: ben.lock(code, "clerk"),
        lambda: ada.guess(code, "banjo"),
        lambda: ben.say(code, "zugzwang"),
        lambda: ben.guess(code, "plumb"),
        lambda: ada.do(code, "kudos"),
    ):
        step()
        phones.ring()
    assert hers.titles() == ["Ben has joined", "You lost"]
    assert his.titles() == ["Ada challenges you", "Your turn against Ada"]
    assert his.received[1]["body"] == "You have 3 days to guess."
    assert int(his.received[1]["headers"]["TTL"]) == 3 * 24 * 60 * 60
    everything = hers.received + his.received
    assert {(message["url"], message["count"]) for message in everything} == {(f"/g/{code}", 1)}
    for word in ("plumb", "clerk", "banjo", "zugzwang"):
        assert word not in json.dumps(everything).lower()
    assert {message["tag"] for message in everything} == {code}
    assert code not in json.dumps(his.received[0]["headers"])
    assert (phones.ring(days=3), Alert.objects.count()) == ([], 0)


def test_both_are_told_once_when_an_open_slow_game_is_taken(phones, begin, ada, ben):
    hers, _ = phones.of(ada), phones.of(ben)
    seek(ada, days=3)
    assert phones.ring(days=1) == []
    code = seek(ben, days=3)["code"]
    assert sorted(phones.ring()) == [f"You have a slow game with {name}" for name in ("Ada", "Ben")]
    assert hers.received[0]["body"] == "You have 3 days to choose your word."
    ben.lock(code, "clerk")
    assert phones.ring() == []
    ada.lock(code, "plumb")
    assert phones.ring() == ["Your game with Ada has begun"]


def test_a_classic_game_alerts_too_but_a_computer_does_not(phones, begin, ada):
    phones.of(ada)
    code = ada.create("computer")["code"]
    ada.lock(code, "plumb")
    ada.guess(code, "aalii")
    assert phones.ring() == []
    begin()
    assert phones.ring() == ["Ben has joined"]
    assert phones.ring(hours=23) == []


def test_a_game_on_one_device_sends_nothing(phones, ada):
    phones.of(ada)
    code = ada.create("local")["code"]
    ada.lock(code, "plumb"), ada.lock(code, "clerk")
    assert phones.ring() == []


def test_a_stranger_hears_only_that_the_game_has_begun(phones, begin, ada, ben):
    phones.of(ada), phones.of(ben)
    seek(ada)
    code = seek(ben)["code"]
    ada.lock(code, "plumb")
    assert phones.ring() == []
    ben.lock(code, "clerk")
    assert phones.ring() == ["Your game with Ben has begun"]


def test_a_change_that_is_not_a_move_does_not_ring_again(phones, begin, ada):
    code = begin()
    phones.of(ada)
    with changing(code) as room:
        room.mark_changed()
    assert phones.ring() == []


def test_a_result_that_has_been_seen_is_not_announced(phones, begin, ada, ben):
    code = begin()
    phones.of(ada)
    ben.do(code, "leave")
    ada.view(code)
    assert phones.ring() == []


def test_a_host_with_no_word_yet_hears_that_their_friend_has_joined(phones, begin, ada, ben):
    hers, _ = phones.of(ada), phones.of(ben)
    code = ada.create(days=1)["code"]
    ben.lock(code, "clerk")
    assert phones.ring() == ["Ben has joined"]
    assert hers.received[0]["body"] == "Choose your word to begin."
    ada.lock(code, "plumb")
    assert phones.ring() == ["Your game with Ada has begun"]
    assert phones.ring(hours=18) == ["You have 6 hours left against Ben"]


def test_a_rematch_and_its_refusal(phones, begin, ada, ben):
    code = begin()
    ada.guess(code, "clerk")
    phones.of(ada), phones.of(ben)
    again = ben.do(code, "rematch")["rematch"]["code"]
    assert phones.ring() == ["Ben wants a rematch"]
    ada.do(again, "cancel")
    assert phones.ring() == ["Declined"]
    ben.do(code, "rematch")
    assert phones.ring() == []


def test_a_withdrawn_challenge_is_not_sent(phones, begin, ada, ben):
    phones.of(ben)
    ada.do(ada.create(opponent="ben")["code"], "cancel")
    assert phones.ring() == []


def test_a_later_alert_replaces_one_that_has_not_gone(phones, begin, ada, ben):
    phones.of(ben)
    code = begin(days=3)
    for word in MISSES[:5]:
        ada.guess(code, word), ben.guess(code, word)
    ada.guess(code, "clerk")
    assert phones.ring() == ["You lost"]


def test_a_turn_that_was_played_elsewhere_is_not_announced(phones, begin, ada, ben):
    phones.of(ben)
    code = begin(days=3)
    ada.guess(code, "banjo"), ben.guess(code, "banjo")
    assert phones.ring() == phones.ring(hours=71) == []


def test_every_device_is_told(phones, begin, ada):
    devices = [phones.of(ada), phones.of(ada.second_tab())]
    begin()
    phones.ring()
    assert [device.titles() for device in devices] == [["Ben has joined"]] * 2


@pytest.mark.parametrize(("days", "hours", "left"), [(1, 6, 6), (3, 18, 18), (7, 24, 24)])
def test_one_reminder_comes_and_then_the_winner_is_told(phones, begin, ada, ben, days, hours, left):
    code = begin(days=days)
    phones.of(ada), phones.of(ben)
    ada.guess(code, "banjo")
    assert phones.ring() == ["Your turn against Ada"]
    assert phones.ring(days=days, hours=-hours, seconds=-1) == []
    assert phones.ring(seconds=1) == [f"You have {left} hours left against Ada"]
    assert phones.ring(hours=hours, seconds=-1) == []
    assert sorted(phones.ring(seconds=2)) == ["You lost on time", "You won on time"]


def test_subscribing_on_your_turn_brings_the_reminder_and_only_once(phones, begin, ada):
    begin(days=1)
    device = phones.of(ada)
    assert phones.ring() == []
    assert phones.ring(hours=18) == ["You have 6 hours left against Ben"]
    device.subscribe(ada, zone="Asia/Tokyo")
    choose(ada)
    assert phones.ring() == []


def test_someone_who_is_looking_gets_nothing_but_is_reminded_once_they_leave(phones, begin, ada):
    phones.of(ada)
    begin(days=1)
    assert phones.ring(looking=True) == phones.ring(hours=1) == []
    assert phones.ring(looking=True, hours=17) == []
    assert phones.ring(hours=1) == ["You have 5 hours left against Ben"]


@pytest.mark.parametrize("off", ["challenge", "joined", "turn", "deadline", "result"])
def test_each_kind_can_be_switched_off(phones, begin, ada, ben, off):
    device = phones.of(ben)
    choose(ben, without=[off])
    code = ada.create(opponent="ben", days=1)["code"]
    phones.ring()
    ben.lock(code, "clerk"), ada.lock(code, "plumb")
    phones.ring()
    ada.guess(code, "banjo")
    phones.ring(), phones.ring(hours=20), phones.ring(hours=5)
    every = ["challenge", "joined", "turn", "deadline", "result"]
    assert [message["kind"] for message in device.received] == [k for k in every if k != off]


def test_a_first_turn_is_still_a_turn_with_joining_off(phones, begin, ada):
    phones.of(ada)
    choose(ada, without=["joined"])
    begin()
    assert phones.ring() == ["Your turn against Ben"]


def test_quiet_hours_hold_an_alert_by_each_devices_own_time(phones, begin, ada):
    # It is noon in London, and 01:00 in Auckland.
    here, there = phones.of(ada), phones.of(ada, zone="Pacific/Auckland")
    choose(ada, quiet=("22:00", "08:00"))
    begin(days=3)
    phones.ring(), phones.ring(hours=7, seconds=-1)
    assert (len(here.received), len(there.received)) == (1, 0)
    assert phones.ring(seconds=1) == ["Ben has joined"]


def test_ending_quiet_hours_lets_go_what_they_held(phones, begin, ada):
    phones.of(ada)
    choose(ada, quiet=("11:00", "13:00"))
    begin()
    assert phones.ring() == []
    choose(ada)
    assert phones.ring() == ["Ben has joined"]


def test_a_deadline_in_the_night_is_announced_before_it(phones, clock, begin, ada):
    clock.set("2027-03-02T05:00")
    begin(days=1)
    phones.of(ada)
    choose(ada, quiet=("22:00", "08:00"))
    assert phones.ring(hours=16) == []
    assert phones.ring(minutes=30) == ["You have 7 hours left against Ben"]


def test_someone_who_leaves_just_before_quiet_hours_is_still_reminded(phones, clock, begin, ada):
    clock.set("2027-03-02T05:00")
    begin(days=1)
    phones.of(ada)
    choose(ada, quiet=("22:00", "08:00"))
    assert phones.ring(looking=True, hours=16, minutes=52) == []
    assert phones.ring(minutes=1) == ["You have 7 hours left against Ben"]


@pytest.mark.parametrize("hours", [("22:00", "22:00"), ("22:00", ""), ("25:00", "08:00")])
def test_bad_quiet_hours_save_nothing_and_keep_the_form(ada, hours):
    page = choose(ada, quiet=hours, streak="on")
    assert page.status_code == 400
    assert "Quiet hours need" in page.text
    assert 'id="id_streak" checked' in page.text
    assert 'id="id_streak" checked' not in ada.get("/alerts").text


def solve_colours(player, day):
    code = player.post("/api/daily", {"rules": "colours", "date": day}).json()["code"]
    player.guess(code, Challenge.objects.get(date=day, rules="colours").word_to_find)


def test_a_streak_is_warned_of_only_if_asked_for_and_at_risk(phones, clock, ada):
    sign_up(ada, "Ada")
    device = phones.of(ada, zone="America/New_York")
    solve_colours(ada, "2027-03-01")
    clock.set("2027-03-03T02:00")  # 21:00 on the 2nd, in New York.
    assert phones.ring() == []
    solve_colours(ada, "2027-03-02")
    choose(ada, streak="on")
    assert phones.ring(days=1, seconds=-1) == []
    assert phones.ring(seconds=1) == ["Your 2-day streak has 3 hours left"]
    assert device.received[0]["url"] == "/colours"
    choose(ada, streak="on")
    assert phones.ring() == []
    solve_colours(ada, "2027-03-03")
    clock.jump(hours=12)
    solve_colours(ada, "2027-03-04")
    assert phones.ring(hours=12) == []
    assert phones.ring(days=1) == ["Your 4-day streak has 3 hours left"]
    assert phones.ring(days=1) == []
    choose(ada)
    phones.ring(days=1)
    assert not Alert.objects.filter(due_at__gt=timezone.now() - timedelta(1)).exists()
