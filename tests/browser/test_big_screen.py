"""A race on a projector, which nobody scrolls or touches."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.groups import Race
from tests.support.players import RemotePlayer

SIZES = [(1280, 720), (1920, 1080), (1024, 768)]
WIDEST = "W" * 18
# Whatever is off the screen, sticks out of its card, or is too small for a room to read.
OUT_OF_SIGHT = """() => {
    const root = document.documentElement;
    const found = root.scrollHeight > innerHeight || root.scrollWidth > innerWidth ? ["page"] : [];
    const parts = "#race :is(h1, h2, p, li, img, button, a)";
    for (const part of document.querySelectorAll(parts)) {
        if (!part.checkVisibility() || !part.offsetHeight) continue;
        const box = part.getBoundingClientRect();
        const card = (part.closest(".card") ?? root).getBoundingClientRect();
        const isOut = box.top < card.top || box.bottom > Math.min(card.bottom, innerHeight)
            || box.left < card.left || box.right > card.right;
        const isSmall = part.matches("li")
            && parseFloat(getComputedStyle(part).fontSize) < innerHeight / 48;
        if (isOut || isSmall) found.push(part.outerHTML.slice(0, 80));
    }
    return found;
}"""
# As in Safari, which refuses until there has been a press.
WAKE_LOCKS = """
    window.locks = [];
    const lock = navigator.wakeLock ?? {}; // The blank page has none.
    const grant = async () => (locks.push({ released: false }), locks.at(-1));
    lock.request = () => Promise.reject();
    addEventListener("click", () => (lock.request = grant), { capture: true });
"""
CHEERS = """
    window.cheers = new Set();
    new MutationObserver(() => cheers.add(document.getElementById("cheer")?.textContent))
        .observe(document, { childList: true, subtree: true });
"""


def open_screen(visit, host, race, **options):
    screen = visit(size=SIZES[0], **options)
    screen.take_over(host)
    screen.page.goto(f"{race.page}/screen")
    return screen


@pytest.mark.parametrize("count", [2, 12, 60])
def test_every_racer_is_in_sight_at_each_stage(visit, server, count):
    host, racers = RemotePlayer(server.url), [RemotePlayer(server.url) for _ in range(count)]
    race = Race(host, word="clerk")
    for number, racer in enumerate(racers):
        race.do(racer, "join", nickname=f"{number}{WIDEST}" if number % 3 == 0 else f"Ann {number}")
    screen = open_screen(visit, host, race)

    def shows(heading, rows, most=count):
        screen.sees(heading)
        for width, height in SIZES:
            screen.page.set_viewport_size({"width": width, "height": height})
            expect(screen(rows).filter(visible=True)).to_have_count(min(count, most))
            assert screen.page.evaluate(OUT_OF_SIGHT) == [], (heading, width)

    shows(f"{count} players here", "#arrivals li")
    race.do(host, "start")
    # Twelve fill every step of the podium, and sixty crowd its top.
    for place, racer in enumerate(racers[: count - 1][:9]):
        race.play(racer, "clerk", misses=min(place, 2) if count == 12 else 0)
    shows(f"{min(count - 1, 9)} of {count} solved", "#lanes li")
    race.do(host, "end")
    shows("Round 1 is over", "#leaders li", 16)
    screen.click("See the boards")
    expect(screen("#boards .card").filter(visible=True)).to_have_count(count)
    screen.page.keyboard.press("Escape")
    server.set_clock(datetime.now(UTC) + timedelta(days=2))
    screen.page.reload()
    shows("This race is over", "#leaders li", 16)


def test_a_list_is_cheered_and_revealed_by_the_servers_clock(visit, server):
    host, ben, cy = (RemotePlayer(server.url) for _ in range(3))
    race = Race(host, ben, cy, words=[{"word": "cat", "hint": "<i>Purrs</i>"}, {"word": "Zoltán"}])
    screen = open_screen(visit, host, race, reduced_motion="no-preference", script=CHEERS)
    screen.click("Start the race")
    screen.sees("Hint: <i>Purrs</i>")
    race.play(ben, "dog", "cat")
    screen.page.wait_for_function("() => cheers.has('Ben found it in 2!')")
    expect(screen("#lanes .pips i")).to_have_count(2)
    race.do(host, "end")
    screen.click("Next word")
    screen.sees("Word 2 of 2")
    expect(screen("#blanks .tile")).to_have_count(6)
    race.play(ben, "planet", "zoltan"), race.play(cy, "zoltan")
    expect(screen("#podium li")).to_have_text(["Ben1st 3 points", "Cy2nd 2 points"])

    # Loaded before the totals' moment it holds them back, and long after it nothing plays again.
    ended_at = datetime.fromisoformat(race.view(host)["ended_at"])
    for minutes, opacity in ((-5, "0"), (5, "1")):
        server.set_clock(ended_at + timedelta(minutes=minutes))
        screen.page.reload()
        screen.sees("Final results")
        assert screen(".leaders").evaluate("part => getComputedStyle(part).opacity") == opacity
    expect(screen("#race-word")).to_have_text("zoltán")


def test_it_stays_awake_masks_each_rounds_word_and_drops_a_stale_refusal(visit, server):
    host = RemotePlayer(server.url)
    race = Race(host, watch=True)
    screen = open_screen(visit, host, race, script=WAKE_LOCKS)
    screen.click("Start the race")
    screen.sees("A race needs two players")
    for nickname in ("Ben", "Cy"):
        race.do(RemotePlayer(server.url), "join", nickname=nickname)
    expect(screen("#race-error")).to_be_empty()

    screen.click("Start the race")
    for number, word in enumerate(["clerk", "plumb"], start=1):
        screen.sees("0 of 2 solved")
        screen.click("End the round")
        screen.click("End it now")
        screen.sees(f"Round {number} is over")
        screen.sees("The host ended it early")
        screen.sees("The word wins!")
        screen.page.get_by_text("Options").click()
        expect(screen("#own-word")).to_have_css("-webkit-text-security", "disc")
        screen.page.get_by_label("Show it").check()
        expect(screen("#own-word")).to_have_css("-webkit-text-security", "none")
        screen.fill_in("Next round", word=word)
        expect(screen("#race-headline")).to_have_text(f"Round {number + 1}")

    screen.set_hidden(True)
    screen.page.evaluate("locks[0].released = true")
    screen.set_hidden(False)
    assert screen.page.evaluate("locks") == [{"released": True}, {"released": False}]
