"""No wait for PostgreSQL is unbounded: not for a lock, a frozen server or a silent connection."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import quote, urlsplit

import psycopg
import pytest

from tests.support.metered import MeteredServer
from tests.support.players import Match, RemotePlayer
from tests.support.proxy import Relay
from tests.support.server import give_head_start
from tests.support.services import wait_until

GUESS = {"word": "crane", "number": 1}
SESSIONS = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND "
WAITING = SESSIONS + "wait_event_type = 'Lock' AND query ILIKE '%games_game%'"
IN_A_TRANSACTION = SESSIONS + "xact_start IS NOT NULL AND pid <> pg_backend_pid()"
HOLDING_THE_DATABASE = SESSIONS + "pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')"


class Site(MeteredServer):
    """It reaches PostgreSQL through a relay. The test goes straight there."""

    def __init__(self, folder, query="", **settings):
        super().__init__(folder, REDIS_URL="", **settings)
        give_head_start(self)
        self.database_url = self.env["DATABASE_URL"]
        parts = urlsplit(self.database_url)
        self.relay = Relay(parts.port)
        host = self.relay.url.removeprefix("http://")
        self.env["DATABASE_URL"] = f"postgres://{parts.username}@{host}{parts.path}?{query}"

    def __exit__(self, *details):
        super().__exit__(*details)
        self.relay.close()

    def match(self):
        return Match(RemotePlayer(self.url), RemotePlayer(self.url))

    def rows(self, query):
        with psycopg.connect(self.database_url) as database:
            return database.execute(query).fetchall()

    def holding(self, *matches):
        holder = psycopg.connect(self.database_url)
        codes = [match.code for match in matches]
        holder.execute("SELECT 1 FROM games_game WHERE code = ANY(%s) FOR UPDATE", [codes])
        return closing(holder)


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def site(running_site):
    yield running_site
    assert "Traceback" not in running_site.log


@contextmanager
def guesses_that_must_be_sent_again(site):
    """One on each transport, and each to a game that is locked until `holder` is closed."""
    one, other = site.match(), site.match()
    with other.first.socket(other.code) as socket, ThreadPoolExecutor(2) as threads:
        with site.holding(one, other) as holder:
            posted = threads.submit(one.first.attempt, one.code, "guess", **GUESS)
            sent = threads.submit(socket.ask, "guess", **GUESS)
            wait_until(lambda: len(site.rows(WAITING)) >= 2 or sent.done(), "both guesses")
            yield holder
            replies = posted.result().json(), sent.result()
        assert [reply["error"]["code"] for reply in replies] == ["unavailable"] * 2
        assert one.first.do(one.code, "guess", **GUESS)["your_turn"] is False
        assert socket.ask("guess", **GUESS)["view"]["your_turn"] is False


def test_nobody_waits_long_for_a_locked_game(site):
    with guesses_that_must_be_sent_again(site):
        assert RemotePlayer(site.url).get("/healthz").status_code == 200


def test_a_frozen_server_loses_the_games_that_it_holds(site):
    with guesses_that_must_be_sent_again(site) as holder:
        site.process.send_signal(signal.SIGSTOP)
        try:
            holder.close()
            wait_until(lambda: not site.rows(IN_A_TRANSACTION), "the games to be let go", 20)
        finally:
            site.process.send_signal(signal.SIGCONT)


def test_silent_connections_are_replaced_together_and_reported_once(site):
    [holder], outages = site.rows(HOLDING_THE_DATABASE), site.outages()
    logged = len(site.log)
    with guesses_that_must_be_sent_again(site):  # These two go silent in mid-query.
        site.relay.go_silent()
        assert site.match().finish()["status"] == "finished"
    wait_until(lambda: site.rows(HOLDING_THE_DATABASE) not in ([], [holder]), "the lock", 20)
    assert site.log[logged:].count("went silent") == 1
    assert site.outages() > outages
    assert "already using this database" not in site.log


def test_a_server_whose_moves_are_stuck_is_unhealthy(tmp_path):
    """They stay stuck because the options in DATABASE_URL outrank the site's own."""
    options = "options=" + quote("-c lock_timeout=0 -c statement_timeout=0")
    with Site(tmp_path, options, WORDGAME_WORKER_THREADS="1") as site:
        match = site.match()
        with ThreadPoolExecutor(1) as thread, site.holding(match):
            guess = thread.submit(match.first.do, match.code, "guess", **GUESS)
            wait_until(lambda: match.second.get("/healthz").status_code == 503, "a failure", 20)
        assert guess.result()["your_turn"] is False
        wait_until(lambda: match.second.get("/healthz").is_success, "the health check to pass")
    assert "every thread for moves is stuck" in site.log
