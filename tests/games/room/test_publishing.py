"""A change that was committed but never announced."""

import json

import pytest
from django.core.cache import cache

from games.live import broadcast


@pytest.fixture
def sent():
    """The (group, event) pairs on their way to sockets."""
    token = broadcast.outbox.set(events := [])
    yield events
    broadcast.outbox.reset(token)


def test_the_next_look_announces_it_once_to_both_seats(match, sent):
    match.host.view(match.code)
    sent.clear()
    # A test's transaction never commits, so this move is stored and nothing is sent.
    version = match.first.guess(match.code, "crane")["version"]
    assert sent == []

    for player in (match.first, match.second):
        player.view(match.code)
    views = {group: json.loads(event["text"])["view"] for group, event in sent}
    assert len(sent) == 2
    assert {group: (view["version"], view["you"]["secret"]) for group, view in views.items()} == {
        broadcast.seat_group(match.code, 0): (version, "plumb"),
        broadcast.seat_group(match.code, 1): (version, "clerk"),
    }


def test_an_empty_cache_is_not_taken_for_one(match, sent):
    cache.clear()
    match.host.view(match.code)
    assert sent == []
