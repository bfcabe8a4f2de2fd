import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.bad_input import MALFORMED
from tests.support.players import RemotePlayer
from tests.support.server import Server


def test_each_change_reaches_each_seat_once_with_its_own_view(remote_match):
    match = remote_match
    with match.first.socket(match.code) as mover, match.second.socket(match.code) as waiter:
        assert [s.next()["view"]["your_turn"] for s in (mover, waiter)] == [True, False]
        mover.send("guess", word="crane", number=1)
        assert mover.next()["view"]["you"]["guesses"][0]["word"] == "crane"
        assert waiter.next()["view"]["opponent"]["guesses"][0]["word"] == "crane"
        match.second.guess(match.code, "moist")
        for socket in (mover, waiter):
            assert socket.next()["view"]["version"] == 5
            socket.send("ping")
            pong = socket.next()
            assert (pong["type"], pong["version"], pong["opponent_present"]) == ("pong", 5, True)


def test_the_host_hears_the_friend_join(server):
    host, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    code = host.create()["code"]
    with host.socket(code) as socket:
        socket.next()
        name = friend.lock(code, "clerk")["you"]["name"]
        assert socket.next()["view"]["opponent"]["name"] == name


def test_a_retry_over_the_other_transport_is_safe(remote_match):
    match = remote_match
    with match.first.socket(match.code) as socket:
        view = socket.ask("guess", word="crane", number=1)["view"]
        assert match.first.do(match.code, "guess", word="crane", number=1) == view
        assert socket.ask("guess", word="crane", number=1)["view"] == view


def test_the_computer_plays_over_a_socket_too(server):
    player = RemotePlayer(server.url)
    with player.socket(player.create("computer")["code"]) as socket:
        socket.ask("lock", word="xylyl")
        assert len(socket.ask("guess", word="aalii", number=1)["view"]["opponent"]["guesses"]) == 1


def test_bad_frames_are_answered_and_the_socket_lives_on(remote_match):
    match = remote_match
    with match.first.socket(match.code) as socket:
        socket.next()
        for frame in MALFORMED:
            socket.connection.send(frame, text=frame.isascii())
            assert socket.next()["error"]["code"] == "bad_request", frame[:80]
        socket.connection.send(json.dumps({"type": "ping", "padding": "x" * 8192}))
        assert socket.next()["error"]["code"] == "too_large"
        assert socket.ask("guess", word="zzzzz", number=1)["error"]["code"] == "not_a_word"
        assert socket.ask("guess", word="crane", number=1)["view"]["version"] == 4


def test_a_huge_frame_ends_the_socket_and_not_the_game(remote_match):
    match = remote_match
    with match.first.socket(match.code) as socket:
        socket.next()
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            socket.connection.send("x" * 200_000)
            socket.next()
    assert match.first.view(match.code)["your_turn"]


def test_outsiders_are_told_why_and_hung_up_on(server, remote_match):
    open_code = remote_match.host.create()["code"]
    cases = {remote_match.code: "room_full", open_code: "not_seated", "XXXXXXXX": "not_found"}
    for code, error in cases.items():
        with RemotePlayer(server.url).socket(code) as socket:
            assert socket.next()["error"]["code"] == error
            with pytest.raises(ConnectionClosed):
                socket.next()


@pytest.mark.parametrize(
    "origin",
    [None, "null", "http://evil.example", "http://127.0.0.1:1", "https://127.0.0.1:{port}"],
)
def test_a_foreign_origin_is_refused(server, remote_match, origin):
    origin = origin and origin.format(port=server.port)
    attempt = remote_match.host.socket(remote_match.code, origin=origin)
    with pytest.raises(InvalidStatus, match="403"), attempt:
        pass


def test_the_command_limit_is_shared_by_both_transports(tmp_path):
    with Server(tmp_path, WORDGAME_LIMIT_COMMANDS="6/hour") as server:
        player = RemotePlayer(server.url)
        code = player.create()["code"]
        with player.socket(code) as socket:
            for _ in range(3):
                assert socket.ask("lock", word="zzzzz")["error"]["code"] == "not_a_word"
            for _ in range(2):
                assert player.refused(code, "lock", word="zzzzz") == "not_a_word"
            assert socket.ask("lock", word="plumb")["error"]["code"] == "rate_limited"
            assert player.refused(code, "lock", word="plumb") == "rate_limited"


def test_the_opponents_secret_is_in_nothing_received_or_logged_before_the_end(server):
    ada, ben = RemotePlayer(server.url), RemotePlayer(server.url)
    responses = []
    ada.client.event_hooks["response"].append(responses.append)
    code = ada.create()["code"]
    with ada.socket(code) as socket:
        socket.next()
        ben.lock(code, "kudzu")
        ada.get(f"/g/{code}")
        if not socket.ask("lock", word="plumb")["view"]["your_turn"]:
            ben.guess(code, "moist")
        for kind in ("lock", "guess", "cancel", "claim", "rematch", "ping", "dance"):
            socket.ask(kind, word="zzzzz", number=1)
            ada.attempt(code, kind, word="zzzzz", number=1)
        socket.ask("guess", word="duchy", number=1)
        ben.guess(code, "crane")
        socket.ask("ping")
        for path in ("/", f"/g/{code}", f"/api/games/{code}", f"/join?code={code}"):
            ada.get(path)
        received = socket.heard + [f"{r.headers.raw} {r.text}" for r in responses]
        assert len(received) >= 24  # An answer to each request, and some pushes besides.
        assert not [text for text in (*received, server.log) if "kudzu" in text.lower()]
        assert socket.ask("leave")["view"]["result"]["opponent_secret"] == "kudzu"
