import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.players import Match, RemotePlayer
from tests.support.server import Server
from tests.support.services import is_listening, wait_until


def test_sigterm_finishes_the_work_in_hand_and_tells_sockets_to_come_back(tmp_path):
    with Server(tmp_path, DATABASE_URL="", REDIS_URL="") as server, ThreadPoolExecutor() as threads:
        match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
        writer = sqlite3.connect(tmp_path / "wordgame.sqlite3")
        with closing(writer), match.second.socket(match.code) as waiter:
            waiter.next()
            writer.execute("BEGIN IMMEDIATE")  # The guess has to wait for this.
            guess = threads.submit(match.first.do, match.code, "guess", word="crane", number=1)
            with pytest.raises(TimeoutError):
                guess.result(1)
            server.process.terminate()
            with pytest.raises(ConnectionClosed, match="4503"):
                waiter.next()
            wait_until(lambda: not is_listening(server.port), "the port to close")
        assert guess.result()["you"]["guesses"][0]["word"] == "crane"
        assert server.process.wait(15) == 0
    assert len(server.log.splitlines()) == 1
