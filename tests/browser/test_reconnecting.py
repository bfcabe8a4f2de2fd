"""When a page opens its next socket, and what it asks meanwhile. The tests move its time."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.person import QUICK_MATCH
from tests.support.groups import Race
from tests.support.players import Match, RemotePlayer
from tests.support.services import wait_until

COME_BACK, TOO_MANY = 4503, 4429
# Every wait is its longest, and the page counts what it does.
COUNTING = """() => {
    Math.random = () => 1;
    Object.assign(window, { opened: 0, fetched: 0 });
    WebSocket = new Proxy(WebSocket, { construct: (real, args) => (opened++, new real(...args)) });
    const ask = fetch;
    fetch = (path, options) => (/games.\\w+(\\?|$)/.test(path) && fetched++, ask(path, options));
}"""


class Line:
    """Stands between a page's sockets and the server, and stops the page's time."""

    def __init__(self, person):
        self.page, self.sockets, self.is_silent = person.page, [], False
        self.page.clock.install(time="2001-01-01")
        self.page.clock.pause_at("2001-01-02")
        # Or a jump in time would abort any request that was still on its way.
        self.page.add_init_script("AbortSignal.timeout = () => new AbortController().signal")
        self.page.route_web_socket("**/ws/**", self._open)

    def _open(self, socket):
        if not self.is_silent:
            socket.connect_to_server().on_message(lambda text: self.is_silent or socket.send(text))
        self.sockets.append(socket)

    def start_counting(self):
        self.page.evaluate(COUNTING)

    def take(self):
        """The oldest socket that has not been taken."""
        wait_until(lambda: self.page.evaluate("0") or self.sockets, "a socket")
        return self.sockets.pop(0)

    def after(self, seconds):
        """How many sockets and views the page has asked for by then."""
        self.page.clock.run_for(round(seconds * 1000))
        return tuple(self.page.evaluate("[opened, fetched]"))


@pytest.fixture
def room(visit, server):
    def open_room(*, timed):
        options = {"clock": {"seconds": 600}} if timed else {}
        match, person = (
            Match(RemotePlayer(server.url), RemotePlayer(server.url), **options),
            visit(),
        )
        match.first.view(match.code)
        line = Line(person)
        is_shown(open_as(person, match.second, match.code), "Live")
        line.start_counting()
        return person, line, match

    return open_room


def is_shown(person, connection):
    expect(person("#connection")).to_have_text(connection)


@pytest.mark.parametrize(("timed", "wait", "rest"), [(True, 1, 28), (False, 15, 299)])
def test_after_a_restart_clocks_come_first_and_a_slow_handshake_is_kept(room, timed, wait, rest):
    person, line, _ = room(timed=timed)
    line.is_silent = True
    line.take().close(code=COME_BACK)
    is_shown(person, "Connecting")
    assert line.after(wait - 0.1) == (0, 0)
    assert line.after(0.1) == (1, 0)
    assert line.after(rest) == (1, 0)
    assert line.after(5)[1] > 0


def test_a_key_press_ends_the_wait_and_a_sign_in_is_no_outage(visit, server):
    host, racer, person = RemotePlayer(server.url), RemotePlayer(server.url), visit()
    race, match, line = Race(host, racer), Match(host, racer), Line(person)
    person.take_over(racer)
    person.page.goto(race.page)
    line.take()
    # A duel's page goes on following the race, so it has two sockets to lose.
    is_shown(open_as(person, racer, match.code), "Live")
    race.do(host, "start")
    person.sees("Round 1 of your race is on")
    line.start_counting()
    for socket in (line.take(), line.take()):
        socket.close(code=COME_BACK)
    is_shown(person, "Connecting")
    assert line.after(3) == (0, 0)
    is_shown(person, "Connecting")
    person.type("a")
    is_shown(person, "Live")


def test_a_running_clock_leaves_a_frozen_server_and_does_not_wait_there_again(room):
    person, line, _ = room(timed=True)
    line.is_silent = True
    assert line.after(13)[0] == 1
    line.take(), line.take()
    line.is_silent = False
    assert line.after(4)[0] == 2
    is_shown(person, "Live")


def test_the_first_reconnect_is_spread_over_seconds_and_play_goes_on_meanwhile(room):
    person, line, match = room(timed=False)
    match.first.guess(match.code, "crane")
    person.is_told("Your turn")
    line.is_silent = True
    line.take().close()
    is_shown(person, "Connecting")
    assert line.after(3.9)[0] == 0
    assert line.after(0.1)[0] == 1
    person.type("crane\n")
    person.is_told("Their turn")


def test_a_page_that_comes_back_to_blocked_sockets_polls(room):
    person, line, match = room(timed=False)
    line.is_silent = True
    line.take().close()
    is_shown(person, "Connecting")
    assert line.after(4) == (1, 0)
    line.take().close()
    is_shown(person, "Connected")
    assert line.after(8) == (2, 1)
    match.first.guess(match.code, "crane")
    line.take().close()
    person.is_told("Your turn")
    assert line.after(2.5) == (2, 3)


def test_a_socket_too_many_waits_as_long_as_it_is_told_and_polls(room):
    person, line, match = room(timed=True)
    line.is_silent = True
    line.take().close(code=COME_BACK)
    is_shown(person, "Connecting")
    line.after(1)
    error = {"code": "rate_limited", "message": "Too many.", "retry_after": 20}
    (socket := line.take()).send(json.dumps({"type": "error", "error": error}))
    socket.close(code=TOO_MANY)
    is_shown(person, "Connected")
    match.first.guess(match.code, "crane")
    line.after(2.5)
    person.is_told("Your turn")
    person.set_hidden(False)
    assert line.after(17)[0] == 1
    assert line.after(1)[0] == 2


def test_a_seek_that_ended_unheard_is_begun_again_before_its_next_socket(visit, server):
    person, me, other = visit(), RemotePlayer(server.url), RemotePlayer(server.url)
    me.post("/api/players", {})
    person.take_over(me)
    line = Line(person)
    person.page.goto("/")
    assert "/ws/inbox" in line.take().url
    person.pick(QUICK_MATCH)
    socket = line.take()
    assert "/ws/seek" in socket.url
    other.post("/api/seek", {"rules": "colours"})
    person.sees("1 person is waiting to play with colour clues.")
    line.start_counting()
    line.is_silent = True
    for player in (me, other):
        player.post("/api/seek/cancel", {})
    socket.close()
    wait_until(lambda: line.after(0.5)[0], "the next socket")
    assert me.post("/api/seek/cancel", {}).json()["status"] == "cancelled"


def test_a_held_clock_is_corrected_by_a_view_of_the_same_version(room):
    person, line, match = room(timed=True)
    line.is_silent = True
    view = match.second.view(match.code)
    line.after(10)
    expect(person("#their-clock")).to_have_text(re.compile(r"9:[345]\d"))
    view["clock"]["opponent"] = 600_000
    line.take().send(json.dumps({"type": "state", "view": view}))
    expect(person("#their-clock")).to_have_text("10:00")
