"""Two real servers that share one PostgreSQL, one Redis and one secret key."""

import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import psycopg
import pytest
import redis as redis_client
from django.conf import settings
from websockets.exceptions import ConnectionClosed, WebSocketException

from clubs.sockets import REREAD_SECONDS
from config.thread_pools import POOLS
from games.clock import GRACE
from games.sockets.timekeeper import SWEEP_INTERVAL
from tests.support.accounts import sign_in, sign_up
from tests.support.groups import Race
from tests.support.players import Match, RemotePlayer, assert_dismissed
from tests.support.server import ROOMY_LIMITS, Server, fresh_storage
from tests.support.services import wait_until

LINES_EACH = 25


@pytest.fixture(scope="module")
def servers(tmp_path_factory, redis):
    shared = ROOMY_LIMITS | {
        "DATABASE_URL": fresh_storage()["DATABASE_URL"],
        "REDIS_URL": redis.url,
        "WORDGAME_SECRET_KEY": secrets.token_urlsafe(50),
        "WORDGAME_LIMIT_CHAT_LINES": "1000/second",
    }
    with (
        Server(tmp_path_factory.mktemp("one"), **shared) as one,
        Server(tmp_path_factory.mktemp("two"), **shared) as two,
    ):
        yield one, two
    assert "Traceback" not in one.log + two.log


@pytest.fixture
def match(servers):
    """The host is on the first server, and the friend on the second."""
    players = [RemotePlayer(server.url) for server in servers]
    wait_until(lambda: all(p.get("/healthz").is_success for p in players), "Redis to be back")
    return Match(*players)


def test_a_race_is_followed_from_the_other_server(match):
    race = Race(match.host, match.friend)
    with match.host.listen(f"/ws/races/{race.code}") as socket:
        # Just after a reading that was due anyway, so only a nudge can bring the next at once.
        socket.until("alive")
        race.do(match.friend, "nickname", nickname="Benjamin")
        frame = json.loads(socket.connection.recv(REREAD_SECONDS - 1))
    assert frame["race"]["standings"][1]["nickname"] == "Benjamin"


def read_chat(socket, length):
    """What a client holds once it has that many lines. It must never have to reorder them."""
    held, cursor = [], None
    while len(held) < length:
        frame = socket.until("chat")
        lines = [line["text"] for line in frame["messages"]]
        if "since" in frame:
            assert frame["since"] == cursor
            lines = held + lines
        assert lines[: len(held)] == held
        held, cursor = lines, frame.get("cursor")
    return held


def test_players_speaking_at_once_on_different_servers_see_one_order(servers, match):
    players = {"host": match.host, "friend": match.friend}
    with ExitStack() as stack, ThreadPoolExecutor(10) as threads:
        listeners = [
            stack.enter_context(player.socket(match.code + query, server.url))
            for player in players.values()
            for server in servers
            for query in ("", "?chat_since=")
        ]
        for socket in listeners:
            socket.next()
        heard = [threads.submit(read_chat, socket, 2 * LINES_EACH) for socket in listeners]

        def speak(name):
            for number in range(LINES_EACH):
                players[name].say(match.code, f"{name} {number}")

        list(threads.map(speak, players))
        stored = match.host.hears(match.code)
        assert [lines.result() for lines in heard] == [stored] * len(listeners)
    for name in players:
        own = [line for line in stored if line.startswith(name)]
        assert own == [f"{name} {number}" for number in range(LINES_EACH)]


def test_a_sign_out_on_one_server_closes_that_browsers_socket_on_the_other(servers, match):
    one, two = servers
    laptop, phone = match.host, RemotePlayer(one.url)
    sign_up(laptop, "leaving")
    sign_in(phone, "leaving")
    with laptop.socket(match.code, two.url) as gone, phone.socket(match.code, two.url) as kept:
        gone.next(), kept.next()
        laptop.submit("/accounts/logout/", {})
        assert_dismissed(gone)
        assert kept.ask("chat", text="still here")["type"] == "state"


def test_what_changes_while_redis_is_down_is_caught_up_with_no_further_line(match, redis):
    with (
        match.friend.socket(f"{match.code}?chat_since=") as following,
        match.friend.socket(match.code) as plain,
    ):
        following.until("chat"), plain.next()
        redis.stop()
        try:
            match.host.say(match.code, "anyone there?")
            match.host.do(match.code, "chat_off")
        finally:
            redis.start()
        for socket in (following, plain):
            lines, chat = [], {"opponent_off": False}
            while not chat["opponent_off"]:
                chat = socket.until("chat")
                lines = [line["text"] for line in chat["messages"]]
            assert lines == ["anyone there?"]


def test_a_browser_that_signed_out_while_redis_was_down_is_not_caught_up(servers, match, redis):
    sign_up(match.host, "unheard")
    with match.host.socket(match.code, servers[1].url) as socket:
        socket.next()
        redis.stop()
        try:
            match.host.submit("/accounts/logout/", {})
            match.friend.say(match.code, "private")
            with pytest.raises(ConnectionClosed, match="4503"):
                socket.until("chat")
        finally:
            redis.start()


def can_open_a_socket(match):
    with suppress(WebSocketException), match.host.socket(match.code) as socket:
        return socket.next()["type"] == "state"
    return False


@pytest.mark.parametrize("transport", ["http", "socket"])
def test_a_guess_that_waits_on_a_busy_server_past_its_deadline_counts(servers, transport):
    """The other server is free to sweep meanwhile."""
    match, other = (
        Match(RemotePlayer(servers[0].url), RemotePlayer(servers[0].url), clock={"seconds": 600})
        for _ in range(2)
    )
    match.host.view(match.code)
    wait_until(lambda: can_open_a_socket(match), "Redis to be back")
    address = servers[0].env["DATABASE_URL"]
    with ExitStack() as stack:
        if transport == "http":
            busy = [partial(other.first.do, other.code)] * POOLS["moves"][0]
            send = partial(match.first.do, match.code)
        else:
            sockets = [other.first.socket(other.code) for _ in range(settings.WORKER_THREADS)]
            busy = [stack.enter_context(socket).ask for socket in sockets]
            send = stack.enter_context(match.first.socket(match.code)).ask
        pool = stack.enter_context(ThreadPoolExecutor(len(busy) + 1))
        holder = stack.enter_context(psycopg.connect(address))
        watcher = stack.enter_context(psycopg.connect(address, autocommit=True))
        holder.execute("SELECT 1 FROM games_game WHERE code = %s FOR UPDATE", [other.code])
        for ask in busy:
            pool.submit(ask, "leave")
        stuck = """
            SELECT count(*) FROM pg_stat_activity
            WHERE wait_event_type = 'Lock' AND datname = current_database()
        """
        wait_until(lambda: watcher.execute(stuck).fetchone()[0] >= len(busy), "a busy server")

        guess = pool.submit(send, "guess", word="crane", number=1)
        with redis_client.from_url(servers[0].env["REDIS_URL"]) as shared:
            wait_until(lambda: shared.keys(f"*backlog:{match.code}"), "the guess to be reported")
        deadline = "UPDATE games_game SET deadline_at = now() WHERE code = %s"
        watcher.execute(deadline, [match.code])
        time.sleep((GRACE + 2 * SWEEP_INTERVAL).total_seconds())
        assert not guess.done()
        holder.commit()
        reply = guess.result()
    assert reply.get("view", reply)["clock"]["running"] == "opponent"
