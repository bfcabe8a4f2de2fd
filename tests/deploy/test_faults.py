"""Each fault strikes while bots, and two people in real browsers, are in the middle of games."""

import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.support.accounts import sign_in, sign_up
from tests.support.browser.person import Person
from tests.support.deploy.bots import RunningGames
from tests.support.deploy.compose import WEB
from tests.support.players import Match, RemotePlayer
from tests.support.server import Server
from tests.support.services import wait_until


@pytest.fixture
def outage_seconds(request):
    return 30 if request.config.getoption("long_outages") else 3


@pytest.fixture(scope="module")
def browsers(browser, running_site):
    pair = [Person(browser, running_site.url, ignore_https_errors=True) for _ in range(2)]
    yield pair
    for person in pair:
        person.context.close()


@pytest.fixture
def people(browsers, site):
    """Two browsers in a game, with whoever is to move first."""
    match = Match(site.player(), site.player(), ("plumb", "plumb"))
    for person, player in zip(browsers, (match.first, match.second), strict=True):
        cookies = player.client.cookies.items()
        person.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies])
        person.page.goto(f"/g/{match.code}")
        person.is_on("play")
    yield browsers
    assert [e for person in browsers for e in person.errors if "status of 503" not in e] == []


@contextmanager
def games_that_must_survive(site, people):
    first, second = people
    with RunningGames(site.player) as games:
        games.go_on()
        assert all(site.metric(name, "wordgame_sockets") for name in WEB)
        yield games
        wait_until(site.is_healthy, "the site to recover")
    # Nobody reloads a page.
    if first("#my-guesses li").count() == 0:
        first.guess("crane")
    second.guess("plumb")
    for person in people:
        person.is_on("result")
    expect(first("#my-guesses li")).to_have_count(1)


def test_one_server_is_killed(site, people):
    with games_that_must_survive(site, people) as games:
        site.kill("web1")
        games.go_on()
        site.start("web1")


def test_servers_restart_in_turn(site, people):
    with games_that_must_survive(site, people) as games:
        for name in WEB:
            assert site.stop(name) == 0
            games.go_on()
            site.start(name)


def test_redis_restarts_empty_and_pushes_resume(site, people):
    with games_that_must_survive(site, people):
        match = Match(site.player(), site.player())
        with match.second.socket(match.code) as waiter:
            waiter.next()
            site.redis.stop()
            site.start_redis()
            wait_until(lambda: site.redis.subscriptions() == len(WEB), "new subscriptions")
            match.finish()
            assert waiter.until("state")["view"]["status"] == "finished"


def test_redis_stays_down(site, people, outage_seconds):
    with games_that_must_survive(site, people) as games:
        site.redis.stop()
        assert site.direct("web1", "/healthz").status_code == 503
        people[0].guess("crane")
        assert "Try again in a moment" in sign_in(site.player(), "nobody").text
        games.go_on()
        time.sleep(outage_seconds)
        games.go_on()
        site.start_redis()
    wait_until(lambda: site.passes_health_check("worker"), "the worker to come back")


def test_a_sign_out_that_redis_missed_still_ends_the_socket(site):
    match = Match(site.player(), site.player())
    sign_up(match.first, "leaving")
    with match.first.socket(match.code) as socket:
        socket.next()
        site.redis.stop()
        match.first.submit("/accounts/logout/", {})
        reply = socket.ask("leave")
        site.start_redis()
        assert reply["error"]["code"] == "unavailable"
        with pytest.raises(ConnectionClosed, match="4503"):
            socket.next()
    assert match.second.view(match.code)["status"] == "playing"


def test_postgres_restarts_and_players_are_told_to_try_again(site, people, outage_seconds):
    with games_that_must_survive(site, people) as games:
        site.postgres.stop("immediate")
        people[0].type("crane\n")
        player = games.bots[0].player
        page, error = player.get("/"), player.get("/api/me").json()["error"]
        assert (page.status_code, "Try again in a moment" in page.text) == (503, True)
        assert (error["code"], "try again" in error["message"]) == ("unavailable", True)
        expect(people[0].page.get_by_text("Your guess is not sent yet").first).to_be_visible(
            timeout=60_000
        )
        time.sleep(outage_seconds)
        site.postgres.start()
        games.go_on()
        expect(people[0]("#my-guesses li").last).to_contain_text("crane", timeout=60_000)


def test_the_worker_and_beat_stop(site, people):
    with games_that_must_survive(site, people) as games:
        site.kill("beat")
        site.kill("worker")
        games.go_on()
        assert site.player().post("/api/daily", {}).status_code == 201
        site.start("beat", "worker")


def test_the_embedded_server_is_killed(tmp_path):
    with (
        Server(tmp_path, DATABASE_URL="", REDIS_URL="") as server,
        RunningGames(lambda: RemotePlayer(server.url)) as games,
    ):
        for _ in range(2):
            games.go_on()
            server.kill()
            server.start()
    assert "Traceback" not in server.log
