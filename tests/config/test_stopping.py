"""What SIGTERM does to work in hand."""

import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.players import Match, RemotePlayer
from tests.support.server import Server
from tests.support.services import is_listening, wait_until


def test_sigterm_finishes_the_work_in_hand_and_tells_everyone_to_come_back(tmp_path):
    with Server(tmp_path, DATABASE_URL="", REDIS_URL="") as server, ThreadPoolExecutor() as threads:
        match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
        writer = sqlite3.connect(tmp_path / "wordgame.sqlite3")
        kept = HTTPConnection("127.0.0.1", server.port, timeout=15)
        with closing(writer), closing(kept), match.second.socket(match.code) as waiter:
            kept.connect()
            waiter.next()
            writer.execute("BEGIN IMMEDIATE")  # The guess has to wait for this.
            guess = threads.submit(match.first.do, match.code, "guess", word="crane", number=1)
            with pytest.raises(TimeoutError):
                guess.result(1)
            server.process.terminate()
            with pytest.raises(ConnectionClosed, match="4503"):
                waiter.next()
            wait_until(lambda: not is_listening(server.port), "the port to close")
            kept.request("GET", "/favicon.ico")
            assert kept.getresponse().headers["Connection"] == "close"
        assert guess.result()["you"]["guesses"][0]["word"] == "crane"
        assert server.process.wait(15) == 0
    assert len(server.log.splitlines()) == 1


def slow_socket(server, player, code):
    """It never answers a close. A client library would, at once."""
    line = socket.create_connection(("127.0.0.1", server.port), timeout=15)
    line.sendall(
        f"GET /ws/games/{code} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\nOrigin: {server.url}\r\n"
        f"Cookie: sessionid={player.client.cookies['sessionid']}\r\n\r\n".encode()
    )
    wait_until(lambda: b'"state"' in line.recv(65536), "the greeting")
    return line


def test_an_answer_for_a_socket_that_is_closing_is_dropped_quietly(tmp_path):
    guess = b'{"type": "guess", "word": "crane", "number": 1}'
    come_back = b"\x88\x02" + (4503).to_bytes(2)
    with Server(tmp_path, DATABASE_URL="", REDIS_URL="") as server:
        match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
        elsewhere = Match(RemotePlayer(server.url), RemotePlayer(server.url))
        # The second keeps the server up for long enough to log an error.
        with (
            slow_socket(server, match.first, match.code) as line,
            slow_socket(server, elsewhere.first, elsewhere.code),
        ):
            with closing(sqlite3.connect(tmp_path / "wordgame.sqlite3")) as writer:
                writer.execute("BEGIN IMMEDIATE")  # The guess has to wait for this.
                line.sendall(bytes([0x81, 0x80 + len(guess), 0, 0, 0, 0]) + guess)
                match.second.get("/favicon.ico")  # By now the guess has been read.
                server.process.terminate()
                wait_until(lambda: come_back in line.recv(65536), "the close")
            assert server.process.wait(15) == 0
    assert len(server.log.splitlines()) == 1
