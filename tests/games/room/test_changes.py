"""What a change reads, builds and announces."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import KarmaEntry
from games.commands import play
from games.live import broadcast
from games.models import Game, Seat
from games.refusals import Refusal
from games.room.state import Room
from games.signals import game_ended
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


def test_a_change_is_announced_once_after_its_commit_with_nothing_but_its_topics(
    match, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    match.first.view(match.code)  # Or their arrival would be news too.
    monkeypatch.setattr(broadcast, "_send", sent.append)
    with django_capture_on_commit_callbacks(execute=True):
        match.first.do(match.code, "guess", word="crane", number=1)
        assert sent == []
    topics = [topic for event in sent for topic in event.pop("changed")]
    assert (topics.count(broadcast.room_topic(match.code)), any(sent)) == (1, False)


def test_a_socket_can_say_that_the_database_is_away_without_waiting_for_it_again():
    """This test has no database."""
    with pytest.raises(Refusal), broadcast.together():
        raise Refusal("unavailable")


@pytest.mark.django_db(transaction=True)
def test_a_stored_move_is_answered_even_if_it_cannot_be_announced(match, monkeypatch):
    monkeypatch.setattr(broadcast, "_send", lambda event: 1 / 0)
    reply = match.first.do(match.code, "guess", word="crane", number=1)
    assert [guess["word"] for guess in reply["you"]["guesses"]] == ["crane"]
