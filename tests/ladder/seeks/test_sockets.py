"""The socket of a seek, on a real server."""

from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.accounts import sign_up
from tests.support.players import RemotePlayer
from tests.support.seeks import after_waiting, cancel_seek, seek, seek_socket
from tests.support.services import wait_until


@pytest.fixture
def players(server):
    players = [RemotePlayer(server.url), RemotePlayer(server.url)]
    yield players
    for player in players:
        cancel_seek(player)


def seeking_counts(player):
    return player.get("/api/seek").json()["others"]


def assert_closes(socket, code):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("no such frame")
    assert closed.value.rcvd.code == code


def test_it_tells_who_else_is_there_and_then_the_game(players):
    ada, ben = players
    reply = seek(ada)
    del reply["waited"]
    with seek_socket(ada) as socket:
        first = socket.next()
        assert first == {"type": "seek", **reply, "playing": first["playing"]}
        seek(ben, rules="colours")
        while socket.next()["others_elsewhere"] != {"colours": 1}:
            pass
        paired = seek(ben)
        assert after_waiting(socket) == {"type": "seek", **paired}
        assert_closes(socket, 1000)
    with seek_socket(ada) as late:
        assert late.next() == {"type": "seek", **paired}


def test_a_seek_lives_while_a_silent_socket_is_open_and_lapses_when_it_closes(server, players):
    ada, ben = players
    seek(ada)
    with seek_socket(ada):
        server.set_clock(datetime.now(UTC) + timedelta(seconds=60))
        wait_until(lambda: seeking_counts(ben) == 1, "the seek to be renewed", 10)
    wait_until(lambda: seeking_counts(ben) == 0, "the seek to lapse", 5)
    with seek_socket(ada) as next_page:
        assert next_page.next()["status"] == "waiting"
        assert seeking_counts(ben) == 1


def test_it_never_begins_a_seek_and_hears_of_a_cancel(players):
    ada, _ = players
    with seek_socket(ada) as socket:
        assert socket.next()["error"]["code"] == "forbidden"
    seek(ada)
    with seek_socket(ada) as socket:
        cancel_seek(ada)
        assert after_waiting(socket)["status"] == "idle"
        assert_closes(socket, 1000)
    with seek_socket(ada) as socket:
        assert socket.next() == {"type": "seek", "status": "idle"}


def test_signing_in_or_out_on_another_tab_asks_it_to_come_back(players):
    ada, ben = players
    seek(ada)
    with seek_socket(ada) as socket:
        sign_up(ada, "seeker")
        assert_closes(socket, 4503)
    with seek_socket(ada) as socket:
        assert socket.next()["status"] == "waiting"
        ada.submit("/accounts/logout/", {})
        assert_closes(socket, 4503)
    wait_until(lambda: seeking_counts(ben) == 0, "the seek to lapse", 5)
