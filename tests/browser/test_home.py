import json
import re
from datetime import UTC, datetime
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.support.browser.person import PLAY_NOW, QUICK_MATCH
from tests.support.players import Match, RemotePlayer

# What Safari's bars leave of a screen that is 844 pixels tall.
BETWEEN_THE_BARS = (390, 664)
FRIEND = re.compile("^Challenge a Friend")
LESSON = re.compile("Learn in a minute")
NO_LESSON = "No thanks, skip the guided game"
WATCH_SHIFTS = """window.shifts = [];
    new PerformanceObserver(list => shifts.push(...list.getEntries().map(one => one.value)))
        .observe({ type: "layout-shift", buffered: true })"""


def sent_by(person, button):
    """The fields that a button posts. An empty reply keeps the browser on the page."""
    person.page.route(
        re.compile("/(new|play|quick)$"), lambda route: route.fulfill(status=204), times=1
    )
    with person.page.expect_response(lambda reply: reply.status == 204) as posted:
        person.click(button)
    person.page.evaluate("dispatchEvent(new Event('pageshow'))")  # Lets another form be sent.
    fields = dict(parse_qsl(posted.value.request.post_data))
    del fields["csrfmiddlewaretoken"]
    return fields


def turn_to(person, tab):
    """A tab at the back is drawn once a second, and every click would wait for that."""
    person.page = tab
    tab.bring_to_front()


def first_screen_holds(person, *more):
    wanted = [person(".pitch"), person.button(PLAY_NOW), person.button(FRIEND), *more]
    wanted += [person.button(QUICK_MATCH)]
    wanted += [person.button("Options"), *(person(".daily-card").nth(n) for n in range(2))]
    assert person.page.evaluate("scrollY") == 0
    for part in wanted:
        expect(part).to_be_in_viewport(ratio=1)


def test_the_first_screen_of_a_newcomer(visit):
    person = visit(size=BETWEEN_THE_BARS, touch=True)
    person.page.goto("/")
    first_screen_holds(person, person.button(LESSON))
    person.start(PLAY_NOW)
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
    person = visit(size=BETWEEN_THE_BARS, touch=True, timezone_id="UTC")
    person.take_over(player)
    person.page.goto("/")
    person.choose_options("Colours", "Equal turns", "Common secrets", "Relaxed")
    expect(person(".daily-state")).to_have_text(["Gave up", "Not solved"])
    expect(person.button(LESSON)).to_have_count(0)
    first_screen_holds(person, person("#next-up"))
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


def test_the_lessons_offer_moves_nothing_on_load_and_can_be_dismissed(visit):
    person = visit(script=WATCH_SHIFTS)
    # A typeface that comes late is not used, so two loads could differ by it.
    person.page.route("**/*.woff2", lambda route: route.abort())

    def place_before_and_after_the_modules():
        person.page.route("**/bundles/site.js", lambda route: route.abort(), times=1)
        for _ in range(2):
            person.page.goto("/")
            yield person.button(PLAY_NOW).bounding_box()["y"]
        assert person.page.evaluate("shifts") == []

    (offered,) = set(place_before_and_after_the_modules())
    other_tab = person.context.new_page()
    other_tab.goto("/")
    person.page.bring_to_front()
    person.button(NO_LESSON).press("Enter")
    expect(person.button(PLAY_NOW)).to_be_focused()
    expect(other_tab.locator("#lesson-offer")).to_be_hidden()
    assert person.page.evaluate("JSON.parse(localStorage['wordgame:settings']).lessonSeen")
    (dismissed,) = set(place_before_and_after_the_modules())
    assert dismissed < offered


def test_options_are_remembered_and_each_button_says_what_it_sends(visit):
    person = visit()
    person.page.goto("/")
    first_tab, second_tab = person.page, person.context.new_page()
    second_tab.goto("/")
    turn_to(person, first_tab)
    assert sent_by(person, PLAY_NOW) == {"mode": "computer", "par": "auto"}

    person.click("Options")
    person.page.get_by_label("Par", exact=True).select_option("9")
    person.settles()
    person("[name=opponent]:checked").press("Enter")
    fixed = "Play now Computer · fixed par 9"
    assert sent_by(person, fixed) == {"mode": "computer", "par": "9"}

    person.choose_options("Colours", "In Daily Colours")
    expect(person("#options [name=opponent]:enabled")).to_have_value("level")
    first_tab.reload()
    colours = {"rules": "colours"}
    sends = {
        "Play now Computer · level 1 · Colour clues": {"mode": "computer", "level": "1"} | colours,
        "Challenge a Friend Colour clues": {"mode": "online"} | colours,
        "Quick match Colour clues": colours,
        re.compile("^Pass & Play.*Colour clues"): {"mode": "local"} | colours,
        re.compile("Level 3.*Colour clues"): {"mode": "computer", "level": "3"} | colours,
        "Play today's colours Hard mode": {"hard": "true"},
        "Play today's daily": {},
        re.compile("^Colours practice.*word.$"): {"mode": "solo"},
        re.compile("^Solo"): {"mode": "solo", "rules": "counts"},
    }
    assert {button: sent_by(person, button) for button in sends} == sends

    turn_to(person, second_tab)
    expect(person.button("Challenge a Friend Colour clues")).to_be_visible()
    person.choose_options("Counts", "In colours practice")
    expect(person("[data-setting=hardMode]")).to_be_checked()
    turn_to(person, first_tab)
    hard_practice = re.compile("^Colours practice.*Hard mode")
    assert sent_by(person, hard_practice) == {"mode": "solo", "hard": "true"}
    person.click(fixed)
    person.is_on("choose")
    person.page.go_back()
    assert sent_by(person, fixed) == {"mode": "computer", "par": "9"}


def test_a_duels_options_go_where_they_apply_and_rated_ends_with_the_session(visit):
    person = visit()
    person.page.goto("/")
    assert sent_by(person, "Challenge a Friend") == {"mode": "online"}
    person.choose_options("Equal turns", "Brisk")
    unrated = {"mode": "online", "equal_turns": "true", "clock": "brisk"}
    assert sent_by(person, "Challenge a Friend Equal turns · Brisk clock") == unrated
    assert sent_by(person, QUICK_MATCH) == {}

    person.click("Options")
    expect(person.page.get_by_label("Rated")).to_be_disabled()
    person.follow("Sign in to play rated games")
    person.page.goto(person.page.url.replace("login", "signup"))
    person.sign_up()
    person.choose_options("Rated")
    expect(person("[name=secrets]:checked")).to_be_disabled()
    fair = {"mode": "local", "equal_turns": "true", "secrets": "common"}
    assert sent_by(person, re.compile("^Pass & Play.*Equal turns · Common secrets")) == fair
    person.start("Challenge a Friend Rated · Brisk clock")
    view = person.page.request.get(f"/api/games/{person.code}").json()
    assert (view["rated"], view["time_control"]["seconds"]) == (True, 300)

    person.context.clear_cookies(name="sessionid")
    person.page.goto("/")
    assert sent_by(person, "Challenge a Friend Equal turns · Brisk clock") == unrated
    person.click("Options")
    person("#options [name=equal_turns]").uncheck()
    person.page.get_by_label("No clock").check()
    person.page.reload()
    assert sent_by(person, "Challenge a Friend") == {"mode": "online"}


def test_the_new_days_card_keeps_hard_mode(visit, server):
    server.set_clock(datetime(2027, 5, 5, 23, 50, tzinfo=UTC))
    person = visit(timezone_id="UTC")
    person.page.goto("/")
    person.choose_options("In Daily Colours")
    server.set_clock(datetime(2027, 5, 6, 0, 10, tzinfo=UTC))
    person.page.evaluate("const real = Date.now; Date.now = () => real() + 20 * 60e3; 0")
    expect(person("[data-series=colours]")).to_have_attribute("data-today", "2027-05-06")
    assert sent_by(person, "Play today's colours Hard mode") == {"hard": "true"}


ODD_OPTIONS = json.dumps(
    {"rules": "chess", "opponent": ["level"], "par": "99", "level": None, "clock": 5, "secrets": {}}
)


@pytest.mark.parametrize(
    "fault",
    [
        """Object.defineProperty(window, "localStorage", { get() { throw Error("no"); } })""",
        f"try {{ localStorage['wordgame:options'] = '{ODD_OPTIONS}' }} catch {{}}",
    ],
    ids=["throws", "odd values"],
)
def test_options_work_when_storage_does_not(visit, fault):
    person = visit(script=fault)
    person.page.goto("/")
    assert sent_by(person, PLAY_NOW) == {"mode": "computer", "par": "auto"}
    assert sent_by(person, FRIEND) == {"mode": "online"}
    person.choose_options("A fixed par")
    assert sent_by(person, PLAY_NOW) == {"mode": "computer", "par": "12"}
    person.click(NO_LESSON)
    expect(person.button(LESSON)).to_have_count(0)


def test_without_javascript_the_buttons_start_the_classic_games(visit):
    person = visit(java_script_enabled=False)
    for button, mode in ((PLAY_NOW, "computer"), (FRIEND, "online")):
        person.page.goto("/")
        person.click(button)
        person.page.wait_for_url("**/g/*")
        view = person.page.request.get(f"/api/games/{person.code}").json()
        assert (view["mode"], view["rules"], view["level"]) == (mode, "counts", None)
