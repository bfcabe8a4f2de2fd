"""Input far past a limit is refused early, and the server holds none of it."""

import json
import socket
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Opcode

from tests.support.services import wait_until

MEGABYTE = 2**20
FLOOD = 200 * MEGABYTE


@pytest.fixture
def steady_memory(linux, server, remote_match):
    def resident():
        return server.status("VmRSS") * 1024

    def check():
        assert resident() - before < FLOOD / 10
        assert remote_match.second.view(remote_match.code)["status"] == "playing"

    before = resident()
    return check


def opened(server, head):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=15)
    line.sendall(f"{head}\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
    return line


def pour(line, piece):
    """Send until the server stops reading or hangs up. Returns how much it took."""
    line.settimeout(1)
    sent = 0
    with suppress(OSError):
        while sent < FLOOD:
            line.sendall(piece)
            sent += len(piece)
    return sent


def test_a_declared_body_is_refused_before_any_of_it_is_sent(server, steady_memory):
    with opened(server, f"POST /api/games HTTP/1.1\r\nContent-Length: {FLOOD * 2}") as line:
        head, _, body = line.recv(1000).partition(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 413")
        assert json.loads(body)["error"]["code"] == "too_large"
        pour(line, b"x" * MEGABYTE)
        steady_memory()


def test_an_endless_body_is_refused_once_it_passes_the_cap(server, steady_memory):
    chunk = b"%x\r\n%s\r\n" % (MEGABYTE, b"x" * MEGABYTE)
    with opened(server, "POST /accounts/login/ HTTP/1.1\r\nTransfer-Encoding: chunked") as line:
        line.sendall(chunk)
        assert line.recv(1000).startswith(b"HTTP/1.1 413")
        pour(line, chunk)
        steady_memory()


def opened_socket(server, match):
    cookie = match.first.client.cookies["sessionid"]
    line = opened(
        server,
        f"GET /ws/games/{match.code} HTTP/1.1\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
        f"Origin: {server.url}\r\nCookie: sessionid={cookie}",
    )
    assert line.recv(1000).startswith(b"HTTP/1.1 101")
    return line


def frame(opcode):
    return bytes([0x80 + opcode, 0x80 + 125, 0, 0, 0, 0]) + b'{"type": "ping"}'.ljust(125)


def empty_frame(first_byte):
    return bytes([first_byte, 0x80, 0, 0, 0, 0])


def test_a_socket_that_floods_and_never_reads_is_no_longer_read(
    server, remote_match, steady_memory
):
    with opened_socket(server, remote_match) as line:
        assert pour(line, frame(Opcode.TEXT) * 10_000) < FLOOD
        steady_memory()


def test_a_socket_that_never_reads_what_it_is_sent_is_dropped(server, remote_match, steady_memory):
    with opened_socket(server, remote_match) as line, pytest.raises(ConnectionError):
        line.sendall(frame(Opcode.PING) * 500_000)  # Each is answered by a pong as large.
    steady_memory()


def queues_of(line):
    """What the server's kernel has yet to send and to read. None once the server has let go."""
    client = f":{line.getsockname()[1]:04X}"
    rows = (row.split() for row in Path("/proc/net/tcp").read_text().splitlines())
    queues = (row[4].split(":") for row in rows if row[2].endswith(client))
    return next(([int(size, 16) for size in sizes] for sizes in queues), None)


def test_a_socket_that_closes_and_never_reads_is_dropped(linux, server, remote_match):
    with opened_socket(server, remote_match) as line:
        unsent = []
        while len(unsent) < 3 or unsent[-1] != unsent[-3]:  # Until the kernel takes no more pongs.
            line.sendall(frame(Opcode.PING) * 1500)
            wait_until(lambda: not queues_of(line)[1], "the server to read")
            unsent.append(queues_of(line)[0])
        line.sendall(empty_frame(0x80 + Opcode.CLOSE))
        wait_until(lambda: queues_of(line) is None, "the server to let go", seconds=20)


def test_empty_fragments_of_a_message_are_not_kept(linux, server, remote_match):
    with opened_socket(server, remote_match) as line:
        before = server.status("VmRSS")
        line.sendall(empty_frame(Opcode.TEXT) + empty_frame(Opcode.CONT) * 400_000)
        line.sendall(frame(Opcode.PING))
        assert any(b"ping" in line.recv(10_000) for _ in range(10))
        assert server.status("VmRSS") - before < 1500


@pytest.mark.parametrize("pieces", [1, 100])
def test_a_message_past_the_cap_ends_its_socket(remote_match, settings, pieces):
    with remote_match.first.socket(remote_match.code) as line:
        with suppress(ConnectionClosed):
            line.connection.send(["x" * (settings.MAX_BODY_BYTES // pieces + 1)] * pieces)
        with pytest.raises(ConnectionClosed):
            line.until("error")


def test_a_burst_of_frames_is_answered_in_full_and_in_order(remote_match):
    with remote_match.first.socket(remote_match.code, wait=False) as line:
        for number in range(200):
            line.send("ping", id=number, padding="x" * 1000)
        assert [line.until("pong")["reply_to"] for _ in range(200)] == list(range(200))


def test_replies_do_not_pile_up_for_a_client_that_asks_without_reading(server, settings):
    path = f"{settings.STATIC_URL}admin/js/vendor/jquery/jquery.js"  # Too large to send at once.
    again = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * 100
    with opened(server, f"{again}GET / HTTP/1.0") as line:
        assert line.makefile("rb").read().count(b" 200 OK\r\n") == 1
