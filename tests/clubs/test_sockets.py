"""A race and a quiz on a real server."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.groups import Quiz, Race
from tests.support.players import RemotePlayer
from tests.support.server import Server


def until(socket, is_reached):
    while not is_reached(race := socket.until("race")["race"]):
        pass
    return race


def guesses(race):
    return {row["nickname"]: row["guesses"] for row in race["standings"]}


def test_the_socket_follows_a_round_and_keeps_its_secrets(server):
    host, ben, cy = (RemotePlayer(server.url) for _ in range(3))
    race = Race(host, ben, word="kudzu")
    with ben.listen(f"/ws/races/{race.code}") as socket:
        race.do(cy, "join", nickname="Cy")
        until(socket, lambda seen: len(seen["standings"]) == 2)
        race.do(host, "start")
        assert until(socket, lambda seen: seen["game"])["game"] == race.board(ben)
        race.play(cy, "nymph", "kudzu")
        until(socket, lambda seen: guesses(seen) == {"Cy": 2, "Ben": 0})
        heard = " ".join(socket.heard)
        assert not any(secret in heard for secret in ("kudzu", "nymph", "clue", race.board(cy)))

        ben.do(race.board(ben), "leave")
        assert until(socket, lambda seen: seen["status"] == "finished")["word"] == "kudzu"
        race.do(host, "remove", member=race.id_of(ben))
        with pytest.raises(ConnectionClosed):
            until(socket, lambda seen: False)
    for code in (race.code, "E2222222", Quiz(ben).code):
        with ben.listen(f"/ws/races/{code}") as socket:
            assert socket.next()["error"]["code"] == "not_a_member"


def test_no_frame_has_the_word_of_a_quiz_that_closes_midway(server):
    host, ben = RemotePlayer(server.url), RemotePlayer(server.url)
    quiz = Quiz(host, ben, words=["kudzu"])
    with ben.socket(quiz.board(ben)) as board:
        assert board.ask("guess", word="banjo", number=1)["type"] == "state"
        quiz.do(host, "close")
        while not board.until("state")["view"]["result"]:
            pass
        assert "kudzu" not in " ".join(board.heard).lower()


def test_a_killed_server_loses_no_guess(tmp_path):
    with Server(tmp_path) as server:
        host, ben, cy = (RemotePlayer(server.url) for _ in range(3))
        race = Race(host, ben, cy, word="clerk")
        race.do(host, "start")
        race.play(ben, misses=2)
        race.play(cy, "clerk", misses=3)
        server.kill()
        server.start()
        with host.listen(f"/ws/races/{race.code}") as socket:
            assert guesses(socket.next()["race"]) == {"Cy": 4, "Ben": 2}
            race.play(ben, "clerk")
            ended = until(socket, lambda seen: seen["status"] == "finished")
        assert [row["nickname"] for row in ended["standings"]] == ["Ben", "Cy"]


def test_time_ends_a_round_with_nobody_asking(server):
    host, ben, cy = (RemotePlayer(server.url) for _ in range(3))
    race = Race(host, ben, cy, word="clerk", seconds=10)
    race.do(host, "start")
    with host.listen(f"/ws/races/{race.code}") as screen, ben.socket(race.board(ben)) as board:
        assert until(screen, lambda seen: seen["status"] == "finished")["word"] == "clerk"
        while not (result := board.until("state")["view"]["result"] or {}).get("opponent_secret"):
            pass
    assert (result["forfeit"], result["opponent_secret"]) == ("time", "clerk")
