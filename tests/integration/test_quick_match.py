"""Quick match on two real servers, in a crowd and when one of them is killed."""

import secrets
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import pytest

from tests.support.accounts import sign_up
from tests.support.players import RemotePlayer
from tests.support.seeks import QuickMatch, after_waiting, pair, seek, seek_socket
from tests.support.server import ROOMY_LIMITS, Server, fresh_storage
from tests.support.services import wait_until

CROWD = 24


class Site:
    def __init__(self, servers, redis):
        self.servers, self.redis = servers, redis
        self.database_url = servers[0].env["DATABASE_URL"]

    def player(self, number):
        return RemotePlayer(self.servers[number % 2].url)

    def rows(self, query):
        with psycopg.connect(self.database_url) as database:
            return database.execute(query).fetchall()

    def count(self, *tables):
        return [self.rows(f"SELECT count(*) FROM {table}")[0][0] for table in tables]

    @contextmanager
    def holding(self, lock):
        with psycopg.connect(self.database_url) as database:
            database.execute(lock)
            yield

    def kill_whoever_has_written(self, *tables):
        """Kill the server that waits for a lock, having written to these. The other is returned."""
        query = f"""
            SELECT application_name FROM pg_stat_activity JOIN pg_locks USING (pid)
            WHERE wait_event_type = 'Lock' AND granted AND mode = 'RowExclusiveLock'
                AND relation::regclass::text = ANY(ARRAY{list(tables)})
            GROUP BY pid, application_name HAVING count(*) = {len(tables)}
        """
        [(name,)] = wait_until(lambda: self.rows(query), "a transaction to stop half done", 15)
        self.servers[int(name)].kill()
        return self.servers[1 - int(name)]


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, redis):
    with ExitStack() as stack:
        shared = ROOMY_LIMITS | {
            "DATABASE_URL": fresh_storage()["DATABASE_URL"],
            "REDIS_URL": redis.url,
            "WORDGAME_SECRET_KEY": secrets.token_urlsafe(50),
            # So that a server stays at a lock until a test kills it.
            "PGOPTIONS": "-c lock_timeout=0 -c statement_timeout=0",
        }
        servers = [
            stack.enter_context(Server(tmp_path_factory.mktemp(name), PGAPPNAME=name, **shared))
            for name in "01"
        ]
        yield Site(servers, redis)
    assert not any("Traceback" in server.log for server in servers)


@pytest.fixture
def site(running_site):
    for server in running_site.servers:
        if server.process.poll() is not None:
            server.start("--no-migrate")
    return running_site


def move_to(server, *players):
    for player in players:
        player.url = player.client.base_url = player.client.headers["Origin"] = server.url


def test_a_crowd_ends_in_one_game_each(site):
    def find_a_game(number):
        player = site.player(number)
        while (reply := seek(player))["status"] == "waiting":
            move_to(site.servers[(number + 1) % 2], player)
            if number % 4 < 2:
                with seek_socket(player) as socket:
                    return after_waiting(socket)["code"]
            time.sleep(0.2)
        return reply["code"]

    [before] = site.count("games_game")
    with ThreadPoolExecutor(CROWD) as threads:
        codes = Counter(threads.map(find_a_game, range(CROWD)))
    assert list(codes.values()) == [2] * (CROWD // 2)
    assert site.count("games_game") == [before + CROWD // 2]
    assert not site.rows("SELECT 1 FROM games_seat GROUP BY player_id HAVING count(*) > 1")


def test_a_server_killed_while_pairing_loses_no_seek_and_doubles_no_game(site):
    # A site's first game stores its word list, and here the next would wait for that without limit.
    pair(site.player(0), site.player(1))
    ada, ben = site.player(0), site.player(1)
    for player in (ada, ben):
        player.post("/api/players", {})
    [before] = site.count("games_game")
    seek(ada)
    with (
        ThreadPoolExecutor(1) as thread,
        site.holding("SELECT 1 FROM ladder_seek WHERE game_id IS NULL FOR UPDATE"),
    ):
        thread.submit(seek, ben)
        survivor = site.kill_whoever_has_written("games_game", "games_seat")
        # PostgreSQL has not noticed yet, and still holds both players. Others go past them.
        pair(RemotePlayer(survivor.url), RemotePlayer(survivor.url))
        assert site.count("games_game") == [before + 1]
    with seek_socket(ada, survivor.url) as one, seek_socket(ben, survivor.url) as other:
        assert after_waiting(one)["code"] == after_waiting(other)["code"]
    assert site.count("games_game") == [before + 2]


def test_a_server_killed_while_finishing_pays_and_rates_once(site):
    ledgers = ("accounts_karmaentry", "ladder_ratingentry")
    ada, ben = site.player(0), site.player(1)
    sign_up(ada, "ada"), sign_up(ben, "ben")
    game = QuickMatch(ada, ben)
    game.first.guess(game.code, game.second_secret)

    def miss_the_last_guess():
        return game.second.do(game.code, "guess", word="abbey", number=1)

    # Reading walk-outs is the last thing that an ending does.
    with ThreadPoolExecutor(1) as thread, site.holding("LOCK TABLE ladder_walkout"):
        lost = thread.submit(miss_the_last_guess)
        survivor = site.kill_whoever_has_written(*ledgers)
    assert isinstance(lost.exception(), httpx.TransportError)
    move_to(survivor, ada, ben)
    assert site.count(*ledgers) == [0, 0]
    assert seek(ada)["code"] == game.code

    assert miss_the_last_guess()["status"] == miss_the_last_guess()["status"] == "finished"
    assert site.count(*ledgers) == [2, 2]
    winner, loser = game.first.me(), game.second.me()
    assert (winner["wins"], winner["karma"], loser["losses"], loser["karma"]) == (1, 1, 1, 1)
    # What one win between two newcomers is worth.
    ratings = [me["ratings"]["counts"] for me in (winner, loser)]
    assert [(round(one["rating"]), one["games"]) for one in ratings] == [(1662, 1), (1338, 1)]


def test_a_push_that_is_lost_with_redis_is_made_good(site):
    ada, ben = site.player(0), site.player(1)
    seek(ada)
    with seek_socket(ada) as socket:
        site.redis.stop()
        try:
            seek(ben)
            assert after_waiting(socket)["code"] == seek(ben)["code"]
        finally:
            site.redis.start()
