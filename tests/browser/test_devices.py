"""Older browsers, large fonts and long names."""

import itertools

from playwright.sync_api import expect

from tests.support.browser.geometry import browser_font, clashes
from tests.support.browser.legibility import MEASURE, THEMES, assert_legible
from tests.support.players import RemotePlayer

TOO_OLD = "This browser is too old"


def lacking(person, feature):
    """Renames a feature in every stylesheet, so that the browser does not know it."""

    def rename(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(feature, f"x-{feature}"))

    person.context.route("**/*.css", rename)
    return person


def test_every_theme_is_legible_without_light_dark(visit, server):
    person = lacking(visit(), "light-dark")
    person.duel_with(RemotePlayer(server.url), "apple", rules="colours").play("paper")
    expect(person.page.get_by_text(TOO_OLD)).to_be_hidden()
    person.click("Settings")
    for theme, scheme in itertools.product(THEMES, ["light", "dark"]):
        person(f"[name=theme][value={theme}]").check()
        person.page.emulate_media(color_scheme=scheme)
        marks = {"placed", "elsewhere", "missing"}
        assert_legible(person.page.evaluate(MEASURE), theme, scheme, marks)


def test_a_browser_that_is_too_old_is_told_so_without_any_script(visit, server):
    person = lacking(visit(java_script_enabled=False), "color-mix")
    room = f"/g/{RemotePlayer(server.url).create()['code']}"
    for path in ("/", room, "/accounts/login/", "/nowhere"):
        person.page.goto(path)
        expect(person.page.get_by_text(TOO_OLD)).to_be_in_viewport(ratio=1)
        person.sees("iOS or Safari 16.2")


def test_three_guesses_with_a_large_browser_font(duel):
    person = duel(size=(360, 700), touch=True)
    person.play("crane", "fudge", "banjo")
    for pixels in (24, 32):
        with browser_font(person.page, pixels):
            assert clashes(person.page) == []
            for part in (*person("#my-guesses .clue").all(), person("#dock")):
                expect(part).to_be_in_viewport(ratio=0.99)
            for line in ("#headline", "#detail", "#my-progress", "#their-target"):
                assert person(line).evaluate("e => e.scrollWidth <= e.clientWidth"), line
            expect(person("#detail")).to_have_css("font-size", "20.4px")
            expect(person("#help")).to_have_css("font-size", f"{pixels}px")


def test_a_long_name_leaves_the_reviews_figures_apart(duel):
    person = duel(size=(320, 568))
    person.play("crane")
    person.guess("clerk")
    person.follow("Review")
    person.sees("Skill and luck")
    # The widest that a name and its figures can be.
    gaps = person(".summary .theirs").evaluate(
        """row => {
            const texts = ["W".repeat(20), "10", "100", "100"];
            const cells = [row.querySelector("a"), ...row.querySelectorAll("td")];
            cells.forEach((cell, place) => cell.textContent = texts[place]);
            const boxes = cells.map(cell => {
                const range = new Range();
                range.selectNodeContents(cell);
                return range.getBoundingClientRect();
            });
            const name = row.querySelector("th");
            if (getComputedStyle(name).textOverflow === "ellipsis") {
                boxes[0] = name.getBoundingClientRect();
            }
            return boxes.slice(1).map((box, place) => box.left - boxes[place].right);
        }"""
    )
    assert min(gaps) >= 10
    assert clashes(person.page) == []
