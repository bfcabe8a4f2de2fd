import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.players import RemotePlayer


def texts(frame):
    return [message["text"] for message in frame["messages"]]


def test_lines_arrive_live_and_again_on_reconnecting(remote_match):
    match = remote_match
    with match.host.socket(match.code) as host, match.friend.socket(match.code) as friend:
        host.next(), friend.next()
        host.send("chat", text="héllo 👋")
        assert [s.next()["messages"][0]["mine"] for s in (host, friend)] == [True, False]
        match.friend.say(match.code, "hi")
        assert texts(host.next()) == ["héllo 👋", "hi"]
    with match.host.socket(match.code) as again:
        assert texts(again.until("chat")) == ["héllo 👋", "hi"]


def test_bad_lines_and_floods_leave_the_socket_open(remote_match):
    with remote_match.host.socket(remote_match.code) as socket:
        errors = [socket.ask("chat", text=text)["error"]["code"] for text in ("", "x" * 501)]
        assert errors == ["empty_text", "too_long"]
        answers = [socket.ask("chat", text="a\x00b").get("error") for _ in range(12)]
        assert {error and error["code"] for error in answers} == {None, "rate_limited"}
        assert socket.ask("ping")["type"] == "pong"


@pytest.mark.parametrize("defence", ["mute", "chat_off", "block"])
def test_nothing_is_delivered_to_someone_who_is_not_listening(remote_match, defence):
    match = remote_match
    match.second.do(match.code, defence)
    with match.second.socket(match.code) as socket:
        socket.next()
        match.first.say(match.code, "noise")
        match.first.guess(match.code, "crane")
        assert socket.next()["type"] == "state"


def test_an_outsiders_socket_can_neither_read_nor_write(server, remote_match):
    match = remote_match
    match.host.say(match.code, "private")
    outsider = RemotePlayer(server.url)
    with outsider.socket(match.code, wait=False) as socket, pytest.raises(ConnectionClosed):  # noqa: PT012
        socket.send("chat", text="intruding")
        socket.until("chat")
    assert "private" not in "".join(socket.heard)
    assert match.friend.hears(match.code) == ["private"]


def test_a_socket_that_gives_a_cursor_is_sent_only_what_is_new(remote_match):
    match = remote_match
    match.friend.say(match.code, "one")
    with match.host.socket(f"{match.code}?chat_since=") as socket:
        first = socket.until("chat")
        match.friend.say(match.code, "two")
        second = socket.next()
    assert (texts(first), texts(second), second["since"]) == (["one"], ["two"], first["cursor"])

    assert len(socket.heard[-1]) < 400

    match.friend.say(match.code, "three")
    with match.host.socket(f"{match.code}?chat_since={second['cursor']}") as socket:
        assert texts(socket.until("chat")) == ["three"]
        match.host.do(match.code, "mute")
        muted = socket.next()
        assert (texts(muted), muted["muted"], "since" in muted) == ([], True, False)
        match.friend.say(match.code, "unheard")
        socket.send("chat", text="mine", key="k")
        assert [(line["text"], line["key"]) for line in socket.next()["messages"]] == [
            ("mine", "k")
        ]


def test_hidden_holds_beside_a_cursor(server):
    host, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    code = host.create()["code"]
    host.lock(code, "plumb")
    friend.lock(code, "clerk")
    for query in ("hidden", "chat_since=0.0&hidden="):
        with host.socket(f"{code}?{query}") as socket:
            socket.next()
    arrivals = f"print(Seat.objects.get(game__code='{code}', index=0).arrived_at)"
    assert server.shell(arrivals) == "None"


def test_what_was_stored_and_never_pushed_is_caught_up(server, remote_match):
    match = remote_match
    with (
        match.host.socket(f"{match.code}?chat_since=") as following,
        match.friend.socket(match.code) as plain,
    ):
        following.until("chat"), plain.next()
        server.shell(f"Game.objects.get(code='{match.code}').messages.create(seat=0, text='lost')")
        assert texts(following.next()) == texts(plain.next()) == ["lost"]
