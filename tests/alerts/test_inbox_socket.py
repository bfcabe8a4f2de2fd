import pytest
from websockets.exceptions import ConnectionClosed

from accounts.models import Player
from alerts.inbox import InboxSocket
from tests.support.accounts import sign_up
from tests.support.browser.duels import member
from tests.support.groups import Club, Quiz
from tests.support.players import RemotePlayer
from tests.support.seeks import cancel_seek, seek
from tests.support.together import run_async


def states(socket):
    return [game["state"] for game in socket.until("inbox")["games"]]


def test_every_change_is_pushed(server):
    ada, ben = member(server), member(server, "ben")
    with ada.listen("/ws/inbox") as socket:
        assert socket.next() == {"type": "inbox", "games": [], "count": 0}
        code = ben.create(opponent=ada.me()["name"], days=3)["code"]
        assert states(socket) == ["New challenge"]
        ada.lock(code, "plumb")
        assert states(socket) == ["They are choosing"]
        ben.lock(code, "clerk")
        assert states(socket) in (["Your turn"], ["Their turn"])
        ben.do(code, "leave")
        assert states(socket) == ["You won"]
        ada.view(code)
        assert states(socket) == []
    assert not any("clerk" in frame for frame in socket.heard)


def test_a_slow_game_that_is_left_open_or_withdrawn_is_pushed(server):
    ada = member(server)
    with ada.listen("/ws/inbox") as socket:
        socket.next()
        seek(ada, days=3)
        assert socket.until("inbox")["left_open"][0]["days"] == 3
        cancel_seek(ada)
        assert "left_open" not in socket.until("inbox")


def test_a_clubs_new_quiz_and_its_result_are_pushed(server):
    ada, ben = RemotePlayer(server.url), RemotePlayer(server.url)
    club = Club(ada, ben)
    with ben.listen("/ws/inbox") as socket:
        socket.next()
        quiz = Quiz(ada, club=club.code)
        assert socket.next()["quizzes"][0]["words_left"] == 1
    quiz.do(ben, "join")
    with ada.listen("/ws/inbox?html") as socket:
        socket.next()
        quiz.play(ben, "clerk")
        assert "1 new result" in socket.next()["html"]
    assert not any("clerk" in frame for frame in socket.heard)


def test_a_visitor_with_no_player_is_refused(server):
    with RemotePlayer(server.url).listen("/ws/inbox") as socket:
        assert socket.next()["error"]["code"] == "forbidden"


def test_nothing_more_is_sent_after_signing_out(server):
    ada, ben = member(server), member(server, "ben")
    name = ada.me()["name"]
    with ada.listen("/ws/inbox") as socket:
        socket.next()
        ada.submit("/accounts/logout/", {})
        ben.create(opponent=name)
        with pytest.raises(ConnectionClosed):
            socket.next()


def test_a_guest_who_signs_up_is_asked_to_come_back(server):
    guest = RemotePlayer(server.url)
    code = guest.create()["code"]
    with guest.listen("/ws/inbox") as socket:
        socket.next()
        sign_up(guest, f"ada{code}")
        with pytest.raises(ConnectionClosed, match="4503"):
            socket.next()
    with guest.listen("/ws/inbox?html") as socket:
        assert f"/g/{code}" in socket.next()["html"]


def inbox_sockets(count):
    async def make():
        return [InboxSocket({"query_string": b"html", "headers": []}, None) for _ in range(count)]

    sockets = run_async(make())
    for socket in sockets:
        socket.player_id = Player.objects.earliest("pk").pk
    return sockets


def test_a_players_sockets_share_one_reading(match, django_assert_max_num_queries):
    sockets = inbox_sockets(40)
    with django_assert_max_num_queries(7):
        InboxSocket.read(sockets)
    assert all(match.code in socket.last_frame for socket in sockets)


def test_a_change_that_was_never_announced_shows_in_the_version(match):
    [socket] = inbox_sockets(1)
    for change in (match.host.create, match.finish):
        InboxSocket.read([socket])
        assert InboxSocket.versions([socket]) == {socket: socket.version}
        change()
        assert InboxSocket.versions([socket]) != {socket: socket.version}


def test_a_quizs_result_that_was_never_announced_shows_in_the_version(ada, ben):
    quiz = Quiz(ada, ben)
    [socket] = inbox_sockets(1)
    InboxSocket.read([socket])
    quiz.play(ben, "clerk")
    assert InboxSocket.versions([socket]) != {socket: socket.version}
