"""The clocks of a timed game, on its page."""

import re

from playwright.sync_api import expect

from tests.support.browser.boards import open_as, whole_rows
from tests.support.players import MISSES, Match, RemotePlayer

UNSENT = "Your guess is not sent yet."
COUNTING_NOTES = """window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
    if (location.host) localStorage["wordgame:settings"] = JSON.stringify({ sound: true });"""


def timed_match(server, clock):
    """The friend has seen it begin, and the host has not."""
    return Match(RemotePlayer(server.url), RemotePlayer(server.url), ("clerk",) * 2, clock=clock)


def test_the_clocks_fit_a_small_phone_and_follow_the_server(visit, server):
    person = visit(size=(360, 640), script=COUNTING_NOTES)
    match = timed_match(server, {"seconds": 3000, "increment": 0})
    mine, heard = person("#my-clock"), person("#announcer p").filter(has_text="seconds left")
    for word in MISSES[:12]:
        match.first.guess(match.code, word)
        match.second.guess(match.code, word)
    person.page.clock.install(time="2001-01-01")
    # With no socket and no answers, only the page's own count moves the clock. Going offline is
    # not enough: a reply already on its way would land after a jump, and put the clock back.
    person.page.route_web_socket("**/ws/**", lambda socket: None)
    views = f"**/api/games/{match.code}*"
    person.page.route(views, lambda route: route.abort())
    open_as(person, match.first, match.code)
    expect(mine).to_have_text(re.compile(r"49:\d\d"))
    assert whole_rows(person) == 12
    assert "claim" not in person.page.content().lower().replace("claimable_at", "")

    # A sleep looks like this: the date moves on, and the steady clock does not.
    with person.page.expect_event("requestfailed", lambda request: match.code in request.url):
        person.page.clock.set_system_time("2001-01-02")
    expect(mine).to_have_text(re.compile(r"49:\d\d"))

    person.type("a")
    person.context.set_offline(True)
    left = match.first.view(match.code)["clock"]["you"]
    person.page.clock.fast_forward(left - 55_000)
    person.is_told("Your turn · under 60 s")
    expect(mine).to_have_attribute("data-low", "")
    person.page.clock.run_for(10_000)
    expect(heard).to_have_count(1)
    person.page.wait_for_function("() => notes === 2")
    person.click("How to play")
    person.page.clock.fast_forward(20_000)
    expect(person("#help .announcer")).to_contain_text("seconds left")
    expect(person("#help .chat-turn")).to_contain_text("Your turn 0:")
    expect(person("#help .chat-turn")).to_be_in_viewport()
    person("#help .chat-turn").click()
    expect(person("#help")).to_be_hidden()
    person.page.clock.fast_forward(60_000)
    expect(mine).to_have_text("0:00")
    person.sees("Your clock is at zero")
    person.is_on("play")

    person.page.unroute(views)
    person.context.set_offline(False)
    expect(mine).to_have_text(re.compile(r"4\d:\d\d"))
    person.is_told("Your turn")

    # A guess is tried for as long as it is the draft, and then gets its answer.
    person.context.set_offline(True)
    person.enter("aaaa")
    person.sees(UNSENT)
    person.context.set_offline(False)
    expect(person("#toast")).to_contain_text("not in the dictionary")
    person.click("Clear")
    person.context.set_offline(True)
    person.enter("abbot")
    person.sees(UNSENT)
    person.click("Clear")
    expect(person(".notice")).to_have_text("You are offline, and the time is still running.")
    person.enter("abbey")
    for _try in range(4):
        with person.page.expect_event("requestfailed", lambda request: request.method == "POST"):
            person.page.clock.run_for(1500)
    person.sees(UNSENT)
    person.context.set_offline(False)
    person.is_told("Their turn")
    expect(person("#my-guesses li").last).to_contain_text(re.compile("abbey", re.IGNORECASE))
    expect(person(".notice")).to_have_count(0)


def test_the_clocks_wait_for_both_and_a_lost_ending_is_fetched(visit, server):
    person, match = visit(), timed_match(server, {"seconds": 5, "increment": 0})
    is_deaf = False

    def relay(page_side):
        def pass_on(frame):
            if not (is_deaf and '"state"' in frame):
                page_side.send(frame)

        page_side.connect_to_server().on_message(pass_on)

    person.page.route_web_socket("**/ws/**", relay)
    open_as(person, match.friend, match.code)
    person.sees("The clocks start when they see the game.")
    expect(person(".clock[data-unstarted]")).to_have_text(["0:05"] * 2)
    match.host.view(match.code)
    expect(person(".clock[data-running]")).to_have_count(1)
    is_deaf = True
    person.is_on("result")

    for player, headline, detail in [
        (match.first, re.compile("wins on time$"), "Your clock ran out."),
        (match.second, "You win on time!", "’s clock ran out."),
    ]:
        open_as(person, player, match.code, "result").is_told(headline)
        person.sees(detail)
