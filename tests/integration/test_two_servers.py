"""Two real servers that share one PostgreSQL, one Redis and one secret key."""

import json
import secrets
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from clubs.sockets import RaceSocket
from common.threads import MOVES
from games.clock import GRACE
from tests.support.accounts import sign_in, sign_up
from tests.support.clocks import timed_match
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
        "PGOPTIONS": "-c lock_timeout=0 -c statement_timeout=0",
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
        frame = json.loads(socket.connection.recv(RaceSocket.check_seconds - 1))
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


@pytest.mark.parametrize("transport", ["http", "socket"])
def test_a_guess_that_waits_on_a_busy_server_past_its_deadline_counts(servers, transport):
    """The other server is free to sweep meanwhile."""
    match, other = (
        Match(RemotePlayer(servers[0].url), RemotePlayer(servers[0].url), clock={"seconds": 600})
        for _ in range(2)
    )
    match.host.view(match.code)
    address = servers[0].env["DATABASE_URL"]
    with ExitStack() as stack:
        hogs = [other.first, other.second] * (MOVES.threads // 2)
        busy = [partial(player.do, other.code) for player in hogs]
        send = partial(match.first.do, match.code)
        if transport == "socket":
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
        in_hand = "SELECT 1 FROM games_heartbeat WHERE in_hand ? %s"
        wait_until(lambda: watcher.execute(in_hand, [match.code]).fetchone(), "the guess's report")
        deadline = "UPDATE games_game SET deadline_at = now() WHERE code = %s"
        watcher.execute(deadline, [match.code])
        time.sleep(GRACE.total_seconds() + 2)
        assert not guess.done()
        holder.commit()
        reply = guess.result()
    assert reply.get("view", reply)["clock"]["running"] == "opponent"


def test_a_frozen_server_holds_the_clocks_of_its_own_players_and_of_nobody_else(servers):
    frozen, healthy = servers
    cut_off, idle = (
        timed_match(RemotePlayer(healthy.url), RemotePlayer(healthy.url), seconds=600)
        for _ in range(2)
    )
    with (
        cut_off.first.socket(cut_off.code, frozen.url),
        idle.second.socket(idle.code, frozen.url),
        psycopg.connect(frozen.env["DATABASE_URL"], autocommit=True) as database,
    ):
        frozen.process.send_signal(signal.SIGSTOP)
        try:
            run_out = "UPDATE games_game SET deadline_at = now() WHERE code = ANY(%s)"
            database.execute(run_out, [[cut_off.code, idle.code]])
            ending = "SELECT end_reason FROM games_game WHERE code = %s AND ended_at IS NOT NULL"
            lost = wait_until(lambda: database.execute(ending, [idle.code]).fetchone(), "a loss")
            assert (lost, cut_off.second.view(cut_off.code)["status"]) == (("time",), "playing")
        finally:
            frozen.process.send_signal(signal.SIGCONT)


def test_a_locked_game_holds_up_no_other_games_socket(servers):
    address = servers[0].env["DATABASE_URL"]
    locked, free = (Match(*(RemotePlayer(servers[0].url) for _ in "ab")) for _ in range(2))
    with psycopg.connect(address) as holder:
        holder.execute("UPDATE games_game SET expires_at = now() WHERE code = %s", [locked.code])
        holder.commit()
        holder.execute("SELECT 1 FROM games_game WHERE code = %s FOR UPDATE", [locked.code])
        with locked.first.socket(locked.code, wait=False) as waiting:
            with free.second.socket(free.code) as socket:
                free.first.guess(free.code, "crane")
                while not socket.until("state")["view"]["your_turn"]:
                    pass
            holder.commit()
            assert waiting.until("state")["view"]["status"] == "expired"
