import json
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.person import COMPUTER, FRIEND, PASS_AND_PLAY
from tests.support.groups import Quiz
from tests.support.players import Match, RemotePlayer

# What Safari's bars leave of a screen that is 844 pixels tall.
BETWEEN_THE_BARS = (390, 664)
LESSON = re.compile("Learn in a minute")
WATCH_SHIFTS = """window.shifts = [];
    new PerformanceObserver(list => shifts.push(...list.getEntries().map(one => one.value)))
        .observe({ type: "layout-shift", buffered: true })"""


def view_of(person, *fields):
    view = person.page.request.get(f"/api/games/{person.code}").json()
    return tuple(view[field] for field in fields)


def first_screen_holds(person, *more):
    wanted = [person(".pitch"), person.button(COMPUTER), person.button(FRIEND), *more]
    assert person.page.evaluate("scrollY") == 0
    for part in (*wanted, *person(".daily-card").all()):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_first_screen_of_a_newcomer(visit):
    person = visit(size=BETWEEN_THE_BARS, touch=True)
    person.page.goto("/")
    rest = person("#code"), person("#set-a-word"), person("#more summary")
    first_screen_holds(person, person.button(LESSON), *rest)
    expect(person("main :is(a, button, input, select, summary):visible")).to_have_count(10)
    person.start(COMPUTER)
    person.page.go_back()
    first_screen_holds(person, person.button(LESSON), person("#next-up"))

    person.page.goto("/join?code=abc")
    expect(person("#code-error")).to_be_in_viewport(ratio=1)
    person.page.goto("/")
    person.fill_in("Join", code="K7QM2XWD")
    expect(person("#code-error")).to_be_in_viewport(ratio=1)


def test_the_first_screen_of_a_busy_player(visit, server):
    server.set_clock(datetime(2027, 5, 3, 12, tzinfo=UTC))
    player = Match(RemotePlayer(server.url), RemotePlayer(server.url)).first
    for rules in ("counts", "colours"):
        code = player.post("/api/daily", {"rules": rules}).json()["code"]
        player.guess(code, "aalii")
        player.do(code, "leave")
    for mode in ("online", "local", "computer", "solo") * 3:
        player.create(mode)
    Quiz(RemotePlayer(server.url), player, title="Spellings for the week of the school trip")
    person = visit(size=BETWEEN_THE_BARS, touch=True, timezone_id="UTC")
    person.take_over(player)
    person.page.goto("/")
    expect(person(".daily-state")).to_have_text(["Gave up", "Not solved"])
    expect(person.button(LESSON)).to_have_count(0)
    first_screen_holds(person, person("#group-up"), person("#next-up"))
    person.follow("12 more games need you")
    expect(person("#open-games li").first).to_be_in_viewport()


def test_a_page_that_arrives_in_parts_is_painted_whole(visit):
    person = visit(script=WATCH_SHIFTS)

    def with_a_pause_after_the_first_tile(route):
        page = route.fetch()
        head, tile, rest = page.text().partition(">b</span>")
        route.fulfill(response=page, body=f'{head}{tile}<script src="/pause"></script>{rest}')

    person.page.route("/", with_a_pause_after_the_first_tile)
    person.page.route("/pause", lambda route: (person.page.wait_for_timeout(500), route.abort()))
    person.page.goto("/")
    expect(person(".demo script")).to_have_count(1)
    person.page.screenshot()  # Waits for a frame.
    assert person.page.evaluate("shifts") == []


def test_each_way_to_play_remembers_its_own_options(visit):
    person = visit()
    person.start(COMPUTER)
    person.type("plu")
    person.choose_options(par="9")
    person.has_draft("plu")
    assert view_of(person, "par", "par_follows") == (9, False)
    person.choose_options("Colours")
    assert view_of(person, "level", "par", "rules") == (1, None, "colours")

    person.start(FRIEND)
    assert view_of(person, "rules", "days") == ("counts", None)
    person.click("Invite first")
    person.choose_options("Equal turns", time="brisk")
    person.is_on("wait")
    person.reopens_after("Over days")
    person.start(PASS_AND_PLAY)
    assert view_of(person, "rules", "equal_turns") == ("counts", False)
    person.start(FRIEND)
    assert view_of(person, "equal_turns", "days", "time_control") == (True, 3, None)
    person.start(COMPUTER)
    assert view_of(person, "level", "rules", "equal_turns") == (1, "colours", False)


def test_a_change_of_options_reaches_a_second_tab_and_a_friend_who_is_choosing(visit, server):
    host, friend, player = visit(), visit(), RemotePlayer(server.url)
    code = player.create()["code"]
    player.lock(code, "xylyl")
    open_as(host, player, code, "wait")
    other_tab = host.context.new_page()
    other_tab.goto(host.page.url)
    host.page.bring_to_front()
    friend.page.goto(host.page.url)
    friend.is_on("choose")

    host.choose_options("Common secrets", time="relaxed")
    host.sees("Your word does not suit")
    expect(other_tab.locator(".choose .terms")).to_contain_text("15 min")
    with friend.page.expect_event("load"):
        friend.type("clerk\n")
    friend.sees("The options have changed")
    friend.sees("15 min")
    friend.has_draft("clerk")
    friend.enter("")
    friend.is_on("wait")
    expect(host.button("Options")).to_have_count(0)


def test_the_new_days_card_keeps_hard_mode(visit, server):
    server.set_clock(datetime(2027, 5, 5, 23, 50, tzinfo=UTC))
    person = visit(timezone_id="UTC")
    person.page.goto("/colours")
    person.page.get_by_label("Hard mode").first.check()
    person.page.goto("/")
    server.set_clock(datetime(2027, 5, 6, 0, 10, tzinfo=UTC))
    person.page.evaluate("const real = Date.now; Date.now = () => real() + 20 * 60e3; 0")
    expect(person("[data-series=colours]")).to_have_attribute("data-today", "2027-05-06")
    person.click("Play today's colours Hard mode")
    person.is_on("play")
    assert view_of(person, "hard") == (True,)
    person.page.goto("/")
    person.pick(re.compile("^Colours practice.*word.$"))
    person.is_on("play")
    assert view_of(person, "hard") == (False,)


def storing(options):
    return f"try {{ localStorage['wordgame:options'] = '{json.dumps(options)}' }} catch {{}}"


NO_STORAGE = """Object.defineProperty(window, "localStorage", { get() { throw Error("no"); } })"""
ODD = {"rules": "chess", "opponent": ["level"], "par": "99", "clock": 5, "online": 7}
# As the second release stored them, for an account that has since signed out.
SHARED_BY_ALL = {"rules": "colours", "level": "3", "clock": "slow", "days": "7", "rated": "true"}


@pytest.mark.parametrize(
    ("browser_has", "computer", "online"),
    [
        ({"script": NO_STORAGE}, ("counts", None), ("counts", None)),
        ({"script": storing(ODD)}, ("counts", None), ("counts", None)),
        ({"java_script_enabled": False}, ("counts", None), ("counts", None)),
        ({"script": storing(SHARED_BY_ALL)}, ("colours", 3), ("colours", 7)),
    ],
    ids=["no storage", "odd values", "no JavaScript", "an earlier release's"],
)
def test_the_buttons_work_whatever_the_browser_has(visit, browser_has, computer, online):
    person = visit(**browser_has)
    for button, field, expected in ((COMPUTER, "level", computer), (FRIEND, "days", online)):
        person.page.goto("/")
        person.click(button)
        person.page.wait_for_url("**/g/*")
        assert view_of(person, "rules", field) == expected
