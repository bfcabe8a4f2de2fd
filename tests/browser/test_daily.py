import re
from datetime import UTC, datetime

from playwright.sync_api import expect


def at(day, hour, minute=0, second=0):
    return datetime(2027, 3, day, hour, minute, second, tzinfo=UTC)


def test_playing_and_sharing(visit, server):
    server.set_clock(at(1, 12))
    person = visit(
        timezone_id="America/New_York", permissions=["clipboard-read", "clipboard-write"]
    )
    person.page.goto("/")
    person.click("Play today's daily")
    person.guess("aalii")
    person.click("Leave the game")
    person.sees("does not complete the day")
    person.click("Stay")
    person.page.goto("/daily")
    expect(person("#countdown")).to_have_text(re.compile(r"11:59:\d\d, at 7:00\sPM your time"))
    person.click("Carry on")
    person.guess(server.word_to_find())
    person.sees("Your streak is 1")

    person.follow("Share and compare")
    person.click("Copy result")
    person.sees("Copied")
    copied = person.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        rf"The Word Game No. 425: won in 2\n\d\ufe0f\u20e3🏆\n{server.url}/daily", copied
    )
    person.follow("Daily Colours")
    person.sees("Daily Colours No. 425")


def test_the_page_left_open_shows_the_new_day(visit, server):
    person = visit()
    person.page.goto("/")
    server.set_clock(at(3, 23, 59, 50))
    person.page.goto("/daily")
    person.sees("Daily No. 427")
    person.sees("Daily No. 428")


def test_a_board_left_unstarted_overnight(visit, server):
    server.set_clock(at(5, 23, 58))
    person = visit()
    person.page.goto("/")
    person.click("Play today's daily")
    person.is_on("play")
    server.set_clock(at(6, 0, 5))
    # The device sleeps, and wakes with no reload.
    person.page.evaluate("const real = Date.now; Date.now = () => real() + 7 * 60e3; 0")
    person.sees("Daily No. 430")
    person.follow("Finish it now")
    person.sees("Finish No. 429 by")

    server.set_clock(at(6, 8))
    person.page.goto("/daily")
    person.follow("5 March, begun")
    person.click("Carry on")
    person.sees("will not count")
    person.click("Leave the game")
    person("#leave-confirm").click()
    person.is_on("result")
    expect(person("#review")).to_be_hidden()
