"""What one visitor's sockets can cost, and what waits for what."""

import asyncio
import math
import socket as sockets
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from alerts.inbox import InboxSocket
from games.live import downtime
from games.live.batch_queue import CHANGED, URGENT, BatchQueue
from games.ops import metrics
from games.sockets import hub
from tests.support.clocks import timed_match
from tests.support.players import RemotePlayer
from tests.support.server import Server
from tests.support.services import wait_until
from tests.support.together import run_async


def test_a_line_takes_the_most_pressing_first_and_goes_on_after_a_failure(caplog):
    batches = []

    async def work(batch):
        batches.append("".join(batch))
        raise ValueError

    async def crowd():
        queue = BatchQueue(work, 2)
        for item in "abcd":
            queue.add(item)
        queue.add("e", URGENT)
        queue.add("c", CHANGED)
        queue.discard("b")
        await asyncio.sleep(0)

    run_async(crowd())
    assert (batches, len(caplog.records)) == (["ce", "ad"], 2)


@pytest.mark.parametrize(("server_id", "frames"), [(1, 2000), (None, 0)])
def test_any_crowd_is_kept_alive_in_a_few_turns_unless_the_server_is_down(
    monkeypatch, server_id, frames
):
    monkeypatch.setattr(downtime, "this_server", lambda: server_id)
    monkeypatch.setattr(hub, "_audiences", {})
    sent = []

    async def send(message):
        sent.append(message["text"])

    async def crowd():
        for topic in range(2000):
            socket = InboxSocket({"query_string": b"", "headers": []}, send)
            socket.entry.set_result(None)
            hub._audiences[topic] = hub.Audience(InboxSocket, {socket}, alive_at=-math.inf)
        job = asyncio.create_task(hub.keep_alive())
        for _ in range(10):
            await asyncio.sleep(0)
        assert job.done()
        await hub.keep_alive()  # None is due again yet.

    run_async(crowd())
    assert sent == ['{"type":"alive"}'] * frames


@pytest.mark.parametrize("count", [0, 3])
def test_a_failure_is_logged_once_and_counted_for_each_socket_that_it_refuses(caplog, count):
    def counted():
        return sum(
            one.value for one in metrics.refusals.collect()[0].samples if "total" in one.name
        )

    async def fail():
        scope = {"query_string": b"", "headers": []}
        hub._refuse_all(ValueError(), [InboxSocket(scope, None) for _ in range(count)])

    before = counted()
    run_async(fail())
    assert (counted() - before, len(caplog.records)) == (count, 1)


def test_a_players_sockets_are_limited_and_all_hear_of_a_change(server, settings):
    ada = RemotePlayer(server.url)
    code = ada.create()["code"]
    with ExitStack() as tabs:
        with ada.socket(code):
            others = range(settings.MOST_SOCKETS - 1)
            inboxes = [ada.listen("/ws/inbox", wait=False) for _ in others]
            inboxes = [tabs.enter_context(inbox) for inbox in inboxes]
            assert {len(inbox.until("inbox")["games"]) for inbox in inboxes} == {1}
            with ada.socket(code) as extra:
                error = extra.next()["error"]
                with pytest.raises(ConnectionClosed, match="4429"):
                    extra.next()
            assert (error["code"], "tabs" in error["message"]) == ("rate_limited", True)
            ada.create()
            assert {len(inbox.until("inbox")["games"]) for inbox in inboxes} == {2}

        def is_let_in():
            with ada.socket(code) as socket:
                return socket.next()["type"] == "state"

        wait_until(is_let_in, "the closed socket's place")


def test_a_queue_of_refused_sockets_stops_no_clock_and_keeps_no_player_out(tmp_path):
    with Server(tmp_path) as server, ExitStack() as flood:
        match = timed_match(RemotePlayer(server.url), RemotePlayer(server.url), seconds=600)
        handshake = (
            f"GET /ws/inbox HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nOrigin: {server.url}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )
        lines = []
        for _ in range(200):
            lines.append(flood.enter_context(sockets.create_connection(("127.0.0.1", server.port))))
            lines[-1].sendall(handshake.encode())
        with match.second.socket(match.code) as socket:
            assert socket.next()["view"]["clock"]["running"] == "opponent"
        last = lines[-1].makefile("rb")
        heard = b""
        while b"forbidden" not in heard:
            heard += last.read1() or pytest.fail("It was closed with no reason")
        # The refusals took ten seconds.
        lost = "print(Heartbeat.objects.first().downtime.total_seconds())"
        assert float(server.shell(lost)) < 4


def test_a_wrong_code_spoils_nothing_for_the_sockets_beside_it(server, remote_match):
    player, code = remote_match.first, remote_match.code
    with ExitStack() as tabs:
        opened = [tabs.enter_context(player.socket(one, wait=False)) for one in ["x", code] * 5]
        frames = [socket.next() for socket in opened]
    assert [frame.get("error", {}).get("code") for frame in frames] == ["not_found", None] * 5


def test_a_turn_that_was_pushed_late_starts_when_its_player_is_told(server):
    match = timed_match(RemotePlayer(server.url), RemotePlayer(server.url), seconds=600)
    with match.second.socket(match.code) as waiter:
        seat = waiter.next()["view"]["you"]["seat"]
        # As if another server had made the move 100 s ago, and frozen before it could say so.
        server.shell(
            "from datetime import timedelta; from django.utils.timezone import now;"
            "from games import rules; from games.room.changes import changing\n"
            f"with changing('{match.code}') as room:\n"
            f"  then = now() - timedelta(seconds=100)\n"
            f"  room.duel = rules.guess(room.duel, {1 - seat}, 'crane', 1, ['crane'], then)"
        )
        while not (view := waiter.until("state")["view"])["your_turn"]:
            pass
    assert view["clock"]["you"] > 590_000
