"""Two server processes that share PostgreSQL and Redis."""

from contextlib import ExitStack

import pytest

from tests.support import services
from tests.support.players import Match, RemotePlayer
from tests.support.server import Server

pytestmark = pytest.mark.skipif(bool(services.missing()), reason=services.missing())


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        postgres, redis = services.Postgres(), services.Redis()
        for service in (postgres, redis):
            stack.callback(service.remove)
            service.start()
        settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        yield redis, *(stack.enter_context(Server(tmp_path, **settings)) for _ in range(2))


def test_a_game_crosses_processes_and_outlives_redis(cluster):
    redis, one, other = cluster
    match = Match(RemotePlayer(one.url), RemotePlayer(other.url))
    assert match.first.get("/healthz").status_code == 200
    with match.first.socket(match.code) as mover, match.second.socket(match.code) as waiter:
        waiter.next()
        mover.ask("guess", word="crane", number=1)
        assert waiter.next()["view"]["your_turn"]

        redis.stop()
        assert match.first.get("/healthz").status_code == 503
        version = waiter.ask("guess", word="moist", number=1)["view"]["version"]
        assert mover.ask("ping")["version"] == version
        assert match.finish()["result"]["score"] == 2
