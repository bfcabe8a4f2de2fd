"""Two server processes that share PostgreSQL and Redis, and what each failure does to a game."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support import services
from tests.support.accounts import record
from tests.support.players import MISSES, Match, RemotePlayer
from tests.support.server import Server
from tests.support.services import wait_until

pytestmark = pytest.mark.skipif(bool(services.missing()), reason=services.missing())


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        postgres, redis = services.Postgres(), services.Redis()
        for service in (postgres, redis):
            stack.callback(service.remove)
            service.start()
        settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        one, other = (stack.enter_context(Server(tmp_path, **settings)) for _ in range(2))
        yield SimpleNamespace(postgres=postgres, redis=redis, one=one, other=other)


def assert_pushes_cross_processes(mover, waiter, number):
    """Plays a turn each. The second is sent only once the first has been pushed."""
    word = MISSES[number]
    version = mover.ask("guess", word=word, number=number)["view"]["version"]
    while waiter.until("state")["view"]["version"] < version:
        pass
    waiter.ask("guess", word=word, number=number)


def test_a_game_outlives_each_of_its_servers(cluster):
    match = Match(RemotePlayer(cluster.one.url), RemotePlayer(cluster.other.url))
    code, first = match.code, match.first

    def health():
        return {player.get("/healthz").status_code for player in (match.host, match.friend)}

    with first.socket(code) as mover, match.second.socket(code) as waiter:
        waiter.next()
        assert_pushes_cross_processes(mover, waiter, 1)

        cluster.redis.stop()
        assert health() == {503}
        version = mover.ask("guess", word=MISSES[2], number=2)["view"]["version"]
        assert waiter.ask("ping")["version"] == version
        waiter.ask("guess", word=MISSES[2], number=2)
        cluster.redis.start()
        wait_until(lambda: cluster.redis.subscriptions() >= 2, "the sockets to subscribe again")
        assert_pushes_cross_processes(mover, waiter, 3)

        cluster.postgres.stop()
        error = mover.ask("guess", word=MISSES[4], number=4)["error"]
        assert (error["code"], "try again" in error["message"]) == ("unavailable", True)
        assert first.attempt(code, "guess", word=MISSES[4], number=4).json()["error"] == error
        cluster.postgres.start()
        wait_until(lambda: health() == {200}, "the database")
        assert_pushes_cross_processes(mover, waiter, 4)

    cluster.one.kill()
    cluster.one.start()
    view = match.finish()
    assert [guess["word"] for guess in view["opponent"]["guesses"]] == MISSES[1:5]
    assert (view["result"]["score"], record(first), record(match.second)) == (
        5,
        (1, 0, 1, 1),
        (0, 1, 1, 1),
    )
