from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

# The 2nd of April at UTC+14, and still the 31st of March at UTC-11.
THREE_DATES = datetime(2027, 4, 1, 10, 30, tzinfo=UTC)
EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"


def solve_today(person, server, day):
    person.page.goto("/")
    person.click("Play today's colours")
    person.guess(server.word_to_find(day, "--rules=colours"))
    person.has_won()


def test_each_side_of_the_date_line_gets_its_own_puzzle(visit, server):
    server.set_clock(THREE_DATES)
    for zone, heading, day in ((EAST, "2 April", "2027-04-02"), (WEST, "31 March", "2027-03-31")):
        person = visit(timezone_id=zone)
        person.page.goto("/colours")
        person.sees(f"{heading} 2027")
        solve_today(person, server, day)
        person.sees("day 1 of your streak")


def test_three_days_running_with_a_change_of_zone(visit, server):
    server.set_clock(THREE_DATES + timedelta(days=10))
    east = visit(timezone_id=EAST)
    solve_today(east, server, "2027-04-12")

    # Flown west: two days later it is the 12th again.
    server.set_clock(THREE_DATES + timedelta(days=12))
    west = visit(timezone_id=WEST, storage_state=east.context.storage_state())
    west.page.goto("/colours")
    west.sees("12 April 2027")
    west.sees("Solved in 1")
    expect(west.button("Play today's colours")).to_have_count(0)
    for day in (13, 14):
        server.set_clock(THREE_DATES + timedelta(days=day))
        solve_today(west, server, f"2027-04-{day}")
    west.follow("Compare")
    expect(west(".figures dd")).to_have_text(["3", "100", "3", "3"])

    west.click("Settings")
    west.page.get_by_label("High contrast").check()
    assert west("#result-text").input_value().splitlines()[1] == "🟦" * 5


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_the_board_in_hard_mode(visit, server, forced_colors):
    person = visit(forced_colors=forced_colors)
    person.start_puzzle(server, "apple", hard=True)
    person.guess("paper")
    assert person.marks("#my-guesses .tile") == [
        "elsewhere",
        "elsewhere",
        "placed",
        "elsewhere",
        "missing",
    ]
    person.sees("PAPER: 1 in place, 3 elsewhere")
    expect(person("#announcer")).to_contain_text("P in place, E elsewhere in the word, R missing")
    pips = person("#my-guesses .tile").evaluate_all(
        """tiles => tiles.slice(2).map(tile => {
            const pip = getComputedStyle(tile, "::after");
            const hollow = parseFloat(pip.width) > 2.5 * parseFloat(pip.borderTopWidth);
            return pip.content === "none" ? "none" : hollow ? "hollow" : "solid";
        })"""
    )
    assert pips == ["solid", "hollow", "none"]

    person.enter("happy")
    expect(person("#toast")).to_contain_text("PAPER showed that the word has the letter E")
    person.has_draft("happy")
    person.is_told("Guess 2 of 6 · Hard")
    second_row, draft = person(".blanks .tile").nth(5), person("#draft .tile").first
    assert draft.bounding_box() == pytest.approx(second_row.bounding_box(), abs=1)


def test_keys_keep_their_best_colour_and_a_loss_shows_the_word(visit, server):
    person = visit(reduced_motion="no-preference")
    person.start_puzzle(server, "apple")
    for word in ("crane", "bends"):
        person.guess(word)
    flips = person("#my-guesses li:last-child .tile").evaluate_all(
        """tiles => tiles.map(tile => {
            const { animationName, animationDelay } = getComputedStyle(tile);
            return [animationName, parseFloat(animationDelay)];
        })"""
    )
    names, delays = zip(*flips, strict=True)
    assert (set(names), list(delays)) == ({"flip"}, sorted(set(delays)))  # Left to right.
    expect(person.key("e")).to_have_accessible_name("E, in place")
    assert person.marks(".key:is([data-key=a], [data-key=b])") == ["elsewhere", "missing"]
    for word in ("moist", "vivid", "fudge", "glyph"):
        person.guess(word)
    person.is_told("Out of guesses")
    person.sees("The word was APPLE")
    person.click("Play again")
    person.is_told("Guess 1 of 6")


def test_a_day_of_25_hours_and_each_hard_mode_box(visit, server):
    server.set_clock(datetime(2027, 4, 3, 11, 10, tzinfo=UTC))
    person = visit(timezone_id="Pacific/Auckland")
    # On a first visit the server does not know the time zone yet.
    person.page.goto("/")
    expect(person("[data-series=colours]")).to_have_attribute("data-today", "2027-04-04")
    person.page.goto("/colours")
    expect(person("#countdown")).to_contain_text("Next daily in 24:49:")

    daily, practice = (person.page.get_by_label("Hard mode").nth(n) for n in range(2))
    for ticked, other in ((daily, practice), (practice, daily)):
        ticked.check()
        person.page.reload()
        expect(ticked).to_be_checked()
        expect(other).not_to_be_checked()
        ticked.uncheck()
