"""Quizzes from end to end, as a teacher, a class and two friends meet them."""

import csv
import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

DESKTOP = (1280, 800)
# As a spreadsheet puts it on the clipboard.
SPREADSHEET = "Word\tHint\r\nKäse\tcheese\r\nSchmetterling\tbutterfly\r\nZwieblo\t=made up\r\n"


def join(person, link, nickname):
    person.page.goto(link)
    person.fill_in("Play", nickname=nickname)
    person.is_on("play")
    return person


def solve(person, *words):
    for word in words[:-1]:
        person.guess(word)
    person.type_on_screen(words[-1] + "\n")
    person.is_on("result")


def next_word(person):
    person.reopens_after("Next word")
    person.is_on("play")


def test_a_pasted_list_is_played_over_three_days_and_downloaded(visit, server):
    teacher = visit(size=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    teacher.page.goto("/list/new?language=de")
    teacher.page.evaluate("text => navigator.clipboard.writeText(text)", SPREADSHEET)
    teacher("#text").press("Control+V")
    expect(teacher("#preview .words li")).to_have_text(["käse cheese", "zwieblo =made up"])
    teacher.sees("It is too long")
    teacher.fill_in("Save the list", title="Essen")
    teacher.follow("Set a quiz")
    teacher.fill_in("Get the link", nickname="Frau Roth")
    link = teacher("#invite-link").input_value()

    zoe = join(visit(), link, "Zoë")
    zoe.sees("cheese")
    solve(zoe, "haus", "käse")
    next_word(zoe)
    solve(zoe, "zwieblo")

    server.set_clock(datetime.now(UTC) + timedelta(days=1))
    at_school = join(visit(), link, "=Ben")
    solve(at_school, "käse")
    next_word(at_school)
    at_school.guess("fenster")
    at_school.page.goto(link)
    at_school.click("Continue on another device")
    at_home = visit(size=DESKTOP)
    at_home.page.goto(at_school("#invite-link").input_value())
    at_home.click("Yes, this is me")
    at_home.click("Carry on")
    expect(at_home("#my-guesses li")).to_have_count(1)
    solve(at_home, "zwieblo")

    server.set_clock(datetime.now(UTC) + timedelta(days=2))
    cy = join(visit(), link, "Cy")
    cy.guess("haus")
    cy.page.goto(link)
    expect(cy("#standings tbody th")).to_have_text(["Zoë", "=Ben", "Cy (you)"])
    assert not any(word in cy.page.content().lower() for word in ("käse", "zwieblo"))

    teacher.page.goto("/")
    teacher.page.get_by_role("link", name="2 new results").first.click()
    teacher.follow("See the results")
    with teacher.page.expect_download() as download:
        teacher.follow("Download as CSV")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert rows[0][-2:] == ["Word 1: Käse (cheese)", "Word 2: zwieblo (=made up)"]
    assert rows[1:] == [
        ["Zoë", "1", "2", "3", "2", "1"],
        ["'=Ben", "1", "2", "3", "1", "2"],
        ["Cy", "", "0", "1", "Still playing", ""],
    ]


def test_a_word_is_set_in_two_steps_and_one_is_set_back(visit):
    ada = visit()
    ada.page.goto("/")
    ada.follow("Set a word")
    ada.fill_in("Get the link", word="Tiddles", hint="<b>Our</b> cat", nickname="Ada")
    expect(ada("#quiz-heading time")).to_have_text(re.compile(r"^Open until \w{3}, \w{3} \d+, "))

    ben = join(visit(), ada("#invite-link").input_value(), "Ben")
    ben.sees("<b>Our</b> cat")
    ben.click("Give up")
    ben.sees("Give up?")
    ben.click("Stay")
    solve(ben, "kitchen", "tiddles")
    ben.follow("Set one back")
    expect(ben("#nickname")).to_have_value("Ben")
