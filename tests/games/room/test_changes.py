"""What a change reads, builds and announces."""

import json

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from accounts.models import KarmaEntry
from games.commands import play
from games.live import broadcast
from games.models import Game, Seat
from games.room import changes
from games.room.state import Room
from games.signals import game_ended, view_requested
from tests.support.games import start_computer_game


def loads_in_a_guess(player, code):
    with CaptureQueriesContext(connection) as queries:
        player.do(code, "guess", word="xylyl", number=1)
    return sum("moves_text" in query["sql"] for query in queries)


def test_a_move_over_http_loads_its_room_once_and_once_more_for_the_computer_to_think(match):
    player = match.first
    player.view(match.code)  # Their arrival is a read of its own.
    daily = player.post("/api/daily", {}).json()["code"]
    codes = [match.code, start_computer_game(player), daily]
    assert [loads_in_a_guess(player, code) for code in codes] == [1, 2, 1]


@pytest.mark.django_db(transaction=True)
def test_each_seats_view_is_built_once_and_the_movers_is_the_reply(match, listen):
    built = []
    match.first.view(match.code)  # Or their arrival would be news too.
    listen(view_requested, lambda seat, **kwargs: built.append(seat) or {})
    reply = match.first.do(match.code, "guess", word="crane", number=1)
    assert sorted(built) == [0, 1]
    assert (reply["you"]["secret"], reply["your_turn"]) == (match.first_secret, False)


def test_a_game_that_ends_while_the_computer_thinks_is_read_again(ada, monkeypatch):
    code = start_computer_game(ada)
    monkeypatch.setattr(play, "next_guess", lambda *given, par: ada.do(code, "leave") and "baker")
    assert ada.refused(code, "guess", word="crane", number=1) == "game_over"
    assert ada.view(code)["you"]["guesses"] == []


def test_a_refused_command_shows_that_its_sender_has_arrived_unless_time_is_up(clock, match):
    Seat.objects.update(arrived_at=None)
    assert match.host.refused(match.code, "claim") == "cannot_claim"
    clock.jump(hours=24)
    assert match.friend.refused(match.code, "claim") == "expired"
    assert list(Seat.objects.exclude(arrived_at=None).values_list("index", flat=True)) == [0]


def test_the_apps_above_hear_once_and_last(match, listen):
    heard = []

    def note(sender, room, **kwargs):
        heard.append((sender, Game.objects.get().status, KarmaEntry.objects.count()))

    listen(game_ended, note)
    match.finish()
    match.first.do(match.code, "kudos")
    assert heard == [(Room, "finished", 2)]


@pytest.fixture
def sent():
    """The (group, event) pairs on their way to sockets."""
    token = broadcast.outbox.set(events := [])
    yield events
    broadcast.outbox.reset(token)


def test_the_next_look_announces_a_lost_change_once_to_both_seats(match, sent, monkeypatch):
    match.host.view(match.code)
    sent.clear()
    with monkeypatch.context() as patch:  # As if its server had died after the commit.
        patch.setattr(changes, "publish", lambda room: {})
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


def test_an_empty_cache_is_not_taken_for_a_lost_change(match, sent):
    cache.clear()
    match.host.view(match.code)
    assert sent == []


def test_a_stored_move_is_answered_even_if_it_cannot_be_announced(match, listen):
    mover = match.first.view(match.code)["you"]["seat"]

    def fail_for_the_opponent(seat, **kwargs):
        if seat != mover:
            raise OperationalError
        return {}

    listen(view_requested, fail_for_the_opponent)
    reply = match.first.do(match.code, "guess", word="crane", number=1)
    assert [guess["word"] for guess in reply["you"]["guesses"]] == ["crane"]
