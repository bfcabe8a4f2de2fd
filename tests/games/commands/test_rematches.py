"""What an ended game says of its rematch."""

import pytest
from django.db import OperationalError

from games.live import broadcast
from games.ops import metrics
from games.room import changes
from tests.support.players import Match


@pytest.fixture
def match(clock, ada, ben):
    return Match(ada, ben)


@pytest.fixture
def next_code(match):
    """Of the rematch that the host has asked for."""
    match.finish()
    return match.host.do(match.code, "rematch")["rematch"]["code"]


def fail(*arguments):
    raise OperationalError


def test_it_is_an_offer_only_until_the_other_player_locks_a_word(match, next_code):
    def stages():
        return {player.view(match.code)["rematch_stage"] for player in (match.host, match.friend)}

    assert stages() == {"offered"}
    match.friend.lock(next_code, "apple")
    assert stages() == {"accepted"}
    match.host.lock(next_code, "heart")
    assert stages() == {"accepted"}
    match.host.do(next_code, "leave")
    assert stages() == {"over"}
    assert match.friend.do(match.code, "rematch")["rematch"]["code"] == next_code


def test_one_that_was_called_off_can_be_asked_for_again(clock, match, next_code):
    match.host.lock(next_code, "apple")
    match.friend.lock(next_code, "heart")
    clock.run(minutes=5)
    match.friend.do(next_code, "cancel")
    assert match.friend.view(match.code)["rematch"] is None
    assert match.friend.do(match.code, "rematch")["rematch"]["code"] != next_code


def test_a_failure_after_the_commit_stops_neither_the_broadcast_nor_a_new_offer(
    match, next_code, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(changes, "_withdraw", fail)
    monkeypatch.setattr(metrics.games_ended.labels("online", "cancelled"), "inc", fail)
    monkeypatch.setattr(broadcast, "_send", sent.append)
    with django_capture_on_commit_callbacks(execute=True):
        match.friend.do(next_code, "cancel")
    assert any(broadcast.room_topic(next_code) in event["changed"] for event in sent)
    assert match.host.view(match.code)["rematch"] is None
    assert match.host.do(match.code, "rematch")["rematch"]["code"] != next_code


def test_a_late_withdrawal_leaves_a_newer_offer_alone(
    match, next_code, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        match.friend.do(next_code, "cancel")
        newer = match.friend.do(match.code, "rematch")["rematch"]
    assert newer["code"] != next_code
    assert match.friend.view(match.code)["rematch"] == newer
