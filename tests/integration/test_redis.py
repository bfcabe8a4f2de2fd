"""How a server uses its Redis."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis as redis_client
from channels_redis.pubsub import RedisPubSubChannelLayer

from tests.support.players import MISSES, Match, RemotePlayer
from tests.support.server import ROOMY_LIMITS, Server
from tests.support.services import wait_until

KEY = {"WORDGAME_SECRET_KEY": "a copy has the same key"}


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis):
    with Server(tmp_path_factory.mktemp("site"), REDIS_URL=redis.url, **ROOMY_LIMITS) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def match(server):
    players = RemotePlayer(server.url), RemotePlayer(server.url)
    wait_until(lambda: players[0].get("/healthz").is_success, "Redis")
    return Match(*players)


def test_requests_moves_and_sockets_share_a_few_connections(server, redis):
    def visit(_):
        match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
        for word in MISSES[:10]:
            with match.second.socket(match.code):
                match.first.guess(match.code, word)
                match.second.guess(match.code, word)

    with redis_client.from_url(redis.url) as client, ThreadPoolExecutor(8) as visitors:
        before = client.info("stats")["total_connections_received"]
        list(visitors.map(visit, range(8)))
        assert client.info("stats")["total_connections_received"] - before < 40


def test_a_redis_that_hangs_holds_a_move_up_for_one_timeout(match, redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        start = time.monotonic()
        assert match.first.guess(match.code, "crane")["your_turn"] is False
        assert time.monotonic() - start < 3
    finally:
        redis.process.send_signal(signal.SIGCONT)


def test_a_site_and_its_copy_on_one_redis_each_hear_only_themselves(tmp_path_factory):
    """They differ in the database's number."""
    live, staging = (Server(tmp_path_factory.mktemp("site"), **KEY) for _ in range(2))
    with live:
        match = Match(RemotePlayer(live.url), RemotePlayer(live.url))
        live.run("backup", str(live.folder / "backup"))
        staging.run("restore", str(live.folder / "backup"))
        with staging, match.second.socket(match.code) as waiting:
            tester = RemotePlayer(staging.url)
            tester.client.cookies.update(match.first.client.cookies)
            tester.guess(match.code, "banjo")
            match.first.guess(match.code, "crane")
            while not (guesses := waiting.until("state")["view"]["opponent"]["guesses"]):
                pass
    assert [guess["word"] for guess in guesses] == ["crane"]


def test_the_layer_closes_at_any_moment_after_its_line_has_dropped(redis, settings):
    """`relay` closes it before listening again, so a hang would cut a server off for good."""
    [host] = settings.CHANNEL_LAYERS["default"]["CONFIG"]["hosts"]

    async def let_pass(turns):
        for _ in range(turns):
            client.ping()  # By when Redis has answered whatever the last turn asked.
            await asyncio.sleep(0)

    async def closes_after(turns):
        layer = RedisPubSubChannelLayer(hosts=[host | {"address": redis.url}])
        await layer.group_add("group", await layer.new_channel())
        await asyncio.sleep(0.11)  # It begins to listen within a tenth of a second.
        client.client_kill_filter(_type="pubsub")
        await let_pass(turns)
        closing = asyncio.ensure_future(layer.flush())
        await let_pass(200)
        return closing.done()

    with redis_client.from_url(redis.url) as client:
        assert all(asyncio.run(closes_after(turns)) for turns in range(0, 40, 4))
