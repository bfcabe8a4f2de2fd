import pytest

from tests.support.players import Match


@pytest.fixture
def match(clock, ada, ben):
    """Both have been here since the second lock. `first` is to move."""
    clock.run(seconds=1)
    match = Match(ada, ben)
    ada.view(match.code)
    match.mover = [(match.code, match.first.view(match.code)["you"]["seat"])]
    return match


def may_claim(match):
    offered = "claim" in match.second.view(match.code)["can"]
    if not offered:
        assert match.second.refused(match.code, "claim") == "cannot_claim"
    return offered


def test_away_for_five_minutes(clock, match):
    clock.run(seconds=299)
    assert match.second.view(match.code)["opponent"]["present"] is False
    assert not may_claim(match)
    clock.run(seconds=1)
    assert may_claim(match)
    won = match.second.do(match.code, "claim")
    assert (won["result"]["winner"], won["result"]["reason"]) == ("you", "forfeit")
    assert (won["result"]["forfeit"], won["result"]["score"]) == ("claimed", None)
    assert match.second.do(match.code, "claim") == won


def test_idle_for_thirty_minutes_and_told_when(clock, match):
    clock.run(match.mover, minutes=29, seconds=59)
    assert match.first.view(match.code)["claimable_at"] == "2027-03-01T12:30:01Z"
    assert not may_claim(match)
    clock.run(match.mover, seconds=1)
    assert may_claim(match)


def test_coming_back_stops_the_away_clock(clock, match):
    clock.run(minutes=10)
    assert may_claim(match)
    match.first.view(match.code)
    assert not may_claim(match)


def test_the_waiting_player_may_keep_waiting(clock, match):
    clock.run(minutes=40)
    assert match.first.guess(match.code, "crane")["status"] == "playing"


def test_no_claim_on_your_own_turn_and_the_clock_starts_with_theirs(clock, match):
    clock.run(match.mover, minutes=20)
    assert match.first.refused(match.code, "claim") == "cannot_claim"
    match.first.guess(match.code, "crane")
    clock.run(match.mover, minutes=4)
    assert match.first.refused(match.code, "claim") == "cannot_claim"
    clock.run(match.mover, minutes=1)
    assert match.first.do(match.code, "claim")["result"]["winner"] == "you"


def test_no_clock_runs_for_a_host_who_has_not_seen_the_game_begin(clock, ada, ben):
    code = ada.create()["code"]
    ada.lock(code, "plumb")
    clock.run(seconds=5)
    if ben.lock(code, "clerk")["your_turn"]:
        ben.guess(code, "crane")
    clock.run(minutes=45)
    assert ben.refused(code, "claim") == "cannot_claim"
    ada.view(code)
    clock.run(minutes=4)
    assert ben.refused(code, "claim") == "cannot_claim"
    clock.run(minutes=1)
    assert ben.do(code, "claim")["status"] == "finished"


def test_downtime_counts_against_nobody(clock, match):
    clock.run(minutes=4)
    clock.jump(hours=1)
    assert not may_claim(match)
    clock.run(minutes=4)
    assert not may_claim(match)
    clock.run(minutes=1)
    assert may_claim(match)


def test_the_computer_is_never_claimed_against(ada):
    code = ada.create("computer")["code"]
    ada.lock(code, "plumb")
    assert ada.refused(code, "claim") == "cannot_claim"
