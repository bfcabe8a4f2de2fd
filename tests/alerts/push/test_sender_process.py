"""The real sender, which is the server on SQLite and Celery's worker beside Redis."""

from contextlib import ExitStack

import pytest

from tests.support.players import MISSES, Match, RemotePlayer
from tests.support.push import HANG, PushService
from tests.support.server import ROOMY_LIMITS, Server
from tests.support.services import wait_until
from tests.support.worker import Worker

CONTACT = "https://words.example:8443/about"


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def site(service, tmp_path_factory):
    settings = {"WORDGAME_PUSH_HOSTS": service.host, "WORDGAME_PUSH_CONTACT": CONTACT}
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("site")
        site = stack.enter_context(Server(folder, **settings, **ROOMY_LIMITS))
        site.sender = stack.enter_context(Worker(site)) if "REDIS_URL" in site.env else site
        yield site
        assert "Traceback" not in site.log + site.sender.log


@pytest.fixture
def duel(site, service):
    """Starts a slow game whose second player has a `device`, which gives these answers."""

    def start(*answers):
        match = Match(RemotePlayer(site.url), RemotePlayer(site.url), days=3)
        match.device = service.device().subscribe(match.second)
        match.device.answers = list(answers)
        return match

    return start


def test_a_move_is_signed_encrypted_and_retried_as_the_service_asks(duel):
    match = duel((429, {"Retry-After": "3"}))
    match.first.guess(match.code, "banjo")
    first, second = match.device.wait_for(1), match.device.wait_for(2)
    assert (second["url"], second["claims"]["sub"]) == (f"/g/{match.code}", CONTACT)
    assert second["id"] == first["id"]
    assert second["at"] - first["at"] > 2.9


def test_a_redirect_is_not_followed(duel, site, service):
    elsewhere = service.device()
    match = duel((307, {"Location": elsewhere.as_json()["endpoint"]}))
    match.first.guess(match.code, "banjo")
    wait_until(lambda: "status 307" in site.sender.log, "the refusal")
    assert (elsewhere.received, service.faults) == ([], [])
    told = site.shell("from hosting.status import statuses; print(statuses())")
    assert "a push service answered with status 307" in told


def test_a_service_that_hangs_holds_up_no_move_and_no_other_alert(duel, site):
    stuck, other = [duel(HANG) for _ in range(5)], duel()
    for match in stuck:
        match.first.guess(match.code, "banjo")
    for match in stuck:
        match.device.wait_for(1)
    stuck[0].second.guess(stuck[0].code, "banjo")
    other.first.guess(other.code, "banjo")
    other.device.wait_for(1)
    # None of those that hang has been given up on yet.
    codes = [match.code for match in stuck]
    assert site.shell(f"print(Alert.objects.filter(topic__in={codes}, attempts=0).count())") == "5"


def test_only_a_page_that_is_showing_holds_an_alert_back(duel):
    looking, hidden, polling, two_tabs = matches = [duel() for _ in range(4)]
    with ExitStack() as stack:
        stack.enter_context(looking.second.socket(looking.code))
        stack.enter_context(hidden.second.socket(hidden.code)).ask("ping", hidden=True)
        for query in ("", "?hidden"):
            stack.enter_context(two_tabs.second.socket(two_tabs.code + query))

        def poll_until_the_hidden_tab_is_told(count):
            polling.second.get(f"/api/games/{polling.code}?polling")
            return len(hidden.device.received) == count

        for match in (looking, two_tabs, polling, hidden):
            assert poll_until_the_hidden_tab_is_told(0)  # Or an alert could beat the first poll.
            match.first.guess(match.code, "banjo")
        wait_until(lambda: poll_until_the_hidden_tab_is_told(1), "the alert")
        # A second round, so that the others have surely been dealt with.
        hidden.second.guess(hidden.code, "banjo"), hidden.first.guess(hidden.code, MISSES[1])
        wait_until(lambda: poll_until_the_hidden_tab_is_told(2), "the next alert")
    assert [len(match.device.received) for match in matches] == [0, 2, 0, 0]
    looking.first.do(looking.code, "leave")
    assert looking.device.wait_for(1)["title"] == "You won"


def test_a_sender_that_is_killed_loses_nothing(duel, site):
    match = duel(HANG)
    key = match.first.get("/api/push").json()["key"]
    match.first.guess(match.code, "banjo")
    taken = match.device.wait_for(1)
    site.sender.kill()
    # In place of waiting for its claim to run out.
    site.shell("Alert.objects.update(held_until=None)")
    site.sender.start()
    assert match.device.wait_for(2)["id"] == taken["id"]
    assert match.first.get("/api/push").json()["key"] == key


def test_a_sender_stops_quietly_after_a_push(push_service, tmp_path):
    with ExitStack() as stack:
        # The tests' usual command collects no garbage at exit, which is when a leak is logged.
        site = stack.enter_context(
            Server(tmp_path, "manage", WORDGAME_PUSH_HOSTS=push_service.host)
        )
        sender = stack.enter_context(Worker(site)) if "REDIS_URL" in site.env else site
        match = Match(RemotePlayer(site.url), RemotePlayer(site.url), days=3)
        device = push_service.device().subscribe(match.second)
        match.first.guess(match.code, "banjo")
        device.wait_for(1)
        before = sender.log
        sender.process.terminate()
        assert sender.process.wait(30) == 0
    said = sender.log.removeprefix(before).splitlines()
    assert [line for line in said if line and "Warm shutdown" not in line] == []
