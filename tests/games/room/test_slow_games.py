from datetime import datetime, timedelta

import pytest

from games.lifecycle import tidy
from games.live import downtime
from games.models import Game, Heartbeat
from games.room import overdue
from tests.support.accounts import record, sign_up
from tests.support.players import Match, error_of


def left(view, field, clock):
    return datetime.fromisoformat(view[field]) - clock.now


def sweep():
    overdue.bring_up_to_date(overdue.overdue_games())


@pytest.mark.parametrize("days", [1, 3, 7])
def test_each_move_has_its_days_and_the_room_does_not_expire(clock, ada, ben, days):
    match = Match(ada, ben, days=days)
    for player in (match.first, match.second):
        view = player.view(match.code)
        assert (view["days"], view["expires_at"], view["clock"]) == (days, None, None)
        assert left(view, "deadline_at", clock) == timedelta(days)
        clock.jump(days=days, seconds=-1)
        sweep()
        tidy()
        assert player.guess(match.code, "banjo")["status"] == "playing"


def test_nobody_can_claim_or_call_it_off(clock, ada, ben):
    match = Match(ada, ben, days=7)
    clock.run(hours=1)
    for player in (ada, ben):
        view = player.view(match.code)
        assert (view["claimable_at"], view["cancellable_at"]) == (None, None)
        assert player.refused(match.code, "claim") == "cannot_claim"
        assert player.refused(match.code, "cancel") == "already_started"
        clock.run(hours=1)


def test_a_missed_deadline_loses_with_nobody_looking(clock, ada, ben):
    match = Match(ada, ben, days=3)
    deadline = clock.now + timedelta(3)
    clock.jump(days=3, seconds=1)
    sweep()
    game = Game.objects.get()
    assert (game.end_reason, game.ended_at, game.deadline_at) == ("time", deadline, None)
    assert (record(match.second), record(match.first)) == ((1, 0, 1, 1), (0, 1, 1, 0))
    assert match.first.view(match.code)["result"]["forfeit"] == "time"


def test_a_late_guess_is_refused_before_any_sweep(clock, ada, ben):
    match = Match(ada, ben, days=1)
    clock.jump(days=1, seconds=1)
    assert match.first.refused(match.code, "guess", word="banjo", number=1) == "game_over"


def test_a_guess_that_was_sent_at_the_deadline_counts(clock, ada, ben):
    match = Match(ada, ben, days=1)
    clock.jump(days=1, seconds=0.4)
    assert match.first.guess(match.code, "banjo")["status"] == "playing"


def test_a_missed_last_guess_leaves_the_starter_a_score(clock, ada, ben):
    match = Match(ada, ben, days=1, equal_turns=True)
    match.finish()
    clock.jump(days=1, seconds=1)
    result = match.first.view(match.code)["result"]
    assert (result["winner"], result["score"]) == ("you", 1)


def test_the_invite_lasts_as_long_as_a_move(clock, ada, ben):
    taken, missed = (ada.create(days=3)["code"] for _ in range(2))
    clock.jump(days=3, seconds=-1)
    assert left(ben.lock(taken, "clerk"), "expires_at", clock) == timedelta(3)
    clock.jump(seconds=1)
    refusal = ben.attempt(missed, "lock", word="clerk")
    assert error_of(refusal) == "expired"
    assert "24 hours" not in refusal.json()["error"]["message"]
    assert ada.lock(taken, "plumb")["status"] == "playing"


def test_chat_and_rematch_last_a_day_longer_than_the_game(clock, ada, ben):
    match = Match(ada, ben, days=7, rules="colours")
    clock.jump(days=6)
    ada.say(match.code, "Still here")
    assert left(match.finish(), "expires_at", clock) == timedelta(1)
    clock.jump(hours=23)
    tidy()
    assert ben.hears(match.code) == ["Still here"]
    again = ben.view(ben.do(match.code, "rematch")["rematch"]["code"])
    assert (again["days"], again["rules"]) == (7, "colours")
    assert left(again, "expires_at", clock) == timedelta(7)
    clock.jump(hours=1)
    assert ada.refused(match.code, "chat", text="Too late") == "expired"


def test_a_room_that_is_cancelled_closes_within_a_day_too(clock, ada):
    assert left(ada.do(ada.create(days=7)["code"], "cancel"), "expires_at", clock) == timedelta(1)


def test_an_invite_that_expires_is_given_no_further_day(clock, ada):
    code = ada.create(days=1)["code"]
    clock.jump(days=1)
    assert left(ada.view(code), "expires_at", clock) == timedelta(0)


def test_a_rated_one_does_not_expire_either(clock, ada, ben):
    sign_up(ada, "ada"), sign_up(ben, "ben")
    match = Match(ada, ben, days=3, rated=True)
    assert ada.view(match.code)["expires_at"] is None
    for player in (match.first, match.second):
        clock.jump(days=2)
        player.guess(match.code, "banjo")
    clock.jump(days=4)
    assert match.second.view(match.code)["rating"]["you"]["change"] > 0


def test_downtime_is_given_back_to_a_slow_game(clock, ada, ben):
    downtime.beat()
    match = Match(ada, ben, days=1)
    clock.jump(hours=30)
    downtime.beat()
    sweep()
    assert left(ada.view(match.code), "deadline_at", clock) == timedelta(1)
    clock.jump(days=1, seconds=1)
    Heartbeat.objects.update(beat_at=clock.now)
    assert ada.view(match.code)["status"] == "finished"


@pytest.mark.parametrize(
    "options",
    [
        *({"days": days} for days in (0, 2, -1, 8, 1.5, "3", True, 10**30)),
        {"days": 3, "clock": "brisk"},
        {"days": 3, "mode": "computer"},
        {"days": 3, "mode": "local"},
    ],
)
def test_a_bad_option_is_named(ada, options):
    refusal = ada.post("/api/games", {"mode": "online"} | options)
    assert refusal.status_code == 400
    assert "days" in refusal.json()["error"]["message"]
