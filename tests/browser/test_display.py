"""Small screens, odd browsers, screen readers and background tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.players import MISSES, RemotePlayer


def test_twenty_guesses_on_the_smallest_phone(duel):
    person = duel(size=(320, 568), touch=True)
    person.play(*MISSES)
    for tray in range(2):
        action = person("#use") if tray else person.key("enter")
        for part in (person("#draft"), person("#my-guesses .clue").last, action):
            expect(part).to_be_in_viewport(ratio=0.99)
        scrolling = person.page.evaluate(
            """[...document.querySelectorAll("*")]
                .filter(e => e.scrollHeight > e.clientHeight + 1)
                .filter(e => e === document.scrollingElement
                    || ["auto", "scroll"].includes(getComputedStyle(e).overflowY))
                .map(e => e.id || e.tagName)"""
        )
        assert scrolling == ["history"], tray
        person.click("Letter orders")


def test_a_wide_screen_has_both_players_side_by_side(duel):
    person = duel(size=(1280, 800))
    person.play("crane")
    mine, theirs = (person(f"#{who}-guesses .tile").first.bounding_box() for who in ("my", "their"))
    assert (mine["y"], mine["width"]) == (theirs["y"], theirs["width"])
    assert mine["x"] < theirs["x"]


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_marks_differ_in_shape_as_well_as_colour(duel, forced_colors):
    person = duel(forced_colors=forced_colors)
    person.play("banjo", "baker", "glyph")
    person.tile(2, 0).click()
    person.highlight("l")
    shapes = [
        person.key(letter).evaluate(
            """key => {
                const mark = getComputedStyle(key, "::after");
                const { borderTopStyle, borderRadius } = getComputedStyle(key);
                const drawn = mark.content !== "none" && mark.borderTopStyle !== "none";
                return [borderTopStyle, borderRadius, drawn && mark.rotate].join();
            }"""
        )
        for letter in "kblgq"
    ]
    assert person.marks(".key:is([data-key=g], [data-key=l])") == ["crossed", "noted"]
    assert len(set(shapes)) == 5


def test_tiles_keys_and_codes_are_not_for_translation(duel):
    person = duel()
    person.play("banjo", "baker")
    fixed = person(".tile, .key, .clue, .code, #invite-link, #their-target b")
    assert set(fixed.evaluate_all("all => all.map(one => one.translate)")) == {False}


BROKEN_STORAGE = {
    "throws": """Object.defineProperty(window, "localStorage", { get() { throw Error("no"); } })""",
    "is full": """Storage.prototype.setItem = () => { throw Error("full"); }""",
    "broken JSON": """Storage.prototype.getItem = () => "{oops" """,
    "wrong shapes": """Storage.prototype.getItem = () =>
        '{"noted": 7, "crossed": [null], "slots": [1, {}], "typed": "<b>", "seenHints": 3}'""",
}


@pytest.mark.parametrize("fault", BROKEN_STORAGE)
def test_play_works_when_storage_does_not(duel, fault):
    person = duel(script=BROKEN_STORAGE[fault])
    person.play("crane")
    person.tile(0, 2).click()
    person.play("baker")
    assert person.marks(".key[data-key=a]") == ["crossed"]
    person.guess("clerk")
    person.has_won()
    person.page.goto("/")


def test_blocked_cookies_are_explained(visit, server):
    person = visit()
    person.page.goto("/")
    person.context.clear_cookies()
    person.click("Challenge a Friend")
    person.sees("Allow cookies for this site")

    person.page.goto(f"/g/{RemotePlayer(server.url).create()['code']}")
    person.is_on("choose")
    person.context.clear_cookies()
    person.enter("plumb")
    person.sees("Allow cookies for this site")


def waiting_room(visit, **options):
    person = visit(**options)
    person.start("Challenge a Friend")
    person.enter("plumb")
    return person


def test_sharing_without_a_share_or_clipboard_api(visit):
    person = waiting_room(visit, script="delete Navigator.prototype.clipboard")
    person.click("Copy link")
    person.sees("Copied")
    person("#name").press("ControlOrMeta+v")
    expect(person("#name")).to_have_value(person.page.url)
    person("#name").clear()
    person.page.evaluate("document.execCommand = () => false")
    person.click("Copy link")
    expect(person("#invite-note")).to_contain_text("selected")
    expect(person.button("Share")).to_be_hidden()
    assert person.page.evaluate("getSelection().toString()") == person.page.url


def test_copying_and_a_cancelled_share(visit):
    person = waiting_room(
        visit,
        permissions=["clipboard-read", "clipboard-write"],
        script="""navigator.share = async data => {
            window.shared = data;
            throw new DOMException("", "AbortError");
        }""",
    )
    person.click("Share")
    assert person.page.evaluate("shared.url") == person.page.url
    expect(person("#invite-note")).to_be_empty()
    person.click("Copy link")
    person.sees("Copied")
    assert person.page.evaluate("navigator.clipboard.readText()") == person.page.url


def test_a_screen_reader_hears_each_move_once_and_keys_name_their_state(duel):
    person = duel(secret="apple")
    person.sees("Live")
    person.page.evaluate(
        """window.heard = [];
        new MutationObserver(changes => {
            for (const { target, addedNodes } of changes) {
                if (!target.closest("[aria-live], [role=status], [role=alert]")) continue;
                for (const node of addedNodes) heard.push(node.textContent);
            }
        }).observe(document.body, { childList: true, subtree: true });"""
    )
    person.guess("crane")
    person.set_hidden(False)
    person.friend.guess(person.code, "plump")
    person.is_told("Your turn")
    name = person.friend.view(person.code)["you"]["name"]
    assert person.page.evaluate("heard") == [
        "CRANE: 2 letters in common. Their turn.",
        f"{name} guessed PLUMP: 4 letters in common. Your turn. "
        f"Careful! {name} is close to your word.",
    ]
    person.play("moist", "mambo", "cabob")
    person.tile(0, 1).click()
    person.highlight("q")
    for name in ("M, not in the word", "R, crossed out", "Q, highlighted"):
        expect(person("#keyboard").get_by_role("button", name=name)).to_be_visible()


def test_a_five_that_is_not_a_win(duel):
    person = duel(secret="heart")
    person.play("earth")
    expect(person("#detail")).to_contain_text("right letters, wrong order")
    expect(person.key("h")).to_have_accessible_name("H, in the word")


def test_a_background_tab_calls_the_player_back(duel):
    person = duel(
        script="""window.calls = [];
        window.showing = new Set();
        window.Notification = class {
            static requestPermission = async () => "granted";
            constructor(title) { calls.push(title); showing.add(this); }
            close() { showing.delete(this); }
        };
        OscillatorNode.prototype.start = () => calls.push("note");
        OscillatorNode.prototype.stop = () => {};"""
    )

    def wait_hidden_for_the_turn(word):
        person.guess(word)
        person.page.evaluate("calls.length = 0")
        person.set_hidden(True)
        person.friend_replies()
        expect(person.page).to_have_title("● Your turn · The Word Game")
        expect(person("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
        person.set_hidden(False)
        expect(person.page).to_have_title("The Word Game")
        return person.page.evaluate("calls")

    assert wait_hidden_for_the_turn("crane") == []
    person.click("Settings")
    person("#setting-sound").check()
    person("#setting-notify").check()
    person.click("Close")
    assert wait_hidden_for_the_turn("moist") == ["note", "note", "Your turn"]

    person.guess("vivid")
    person.set_hidden(True)
    person.friend_replies()
    expect(person.page).to_have_title(re.compile("Your turn"))
    person.friend.do(person.code, "leave")
    expect(person.page).to_have_title(re.compile("You win"))
    assert person.page.evaluate("showing.size") == 1


def test_tips_teach_once(duel):
    person = duel(hints=True)
    person.sees("Each guess gets a number")
    person.click("Got it")
    person.reload()
    expect(person(".notice")).to_have_count(0)
    person.play("crane")
    person.sees("Tap it in one of your guesses")
    person.highlight("qz")
    person.play("fudge", "glyph")
    person.sees("Have a hunch?")
    for _ in range(2):  # It makes way for the panel, and comes back without being said again.
        person.click("Letter orders")
    expect(person("#announcer p").filter(has_text="Have a hunch?")).to_have_count(1)
    person.click("Got it")
    person.play("moist")
    person.sees("Wonder why a letter")


def test_the_chosen_theme_lasts(visit):
    person = visit()
    person.page.goto("/")
    person.click("Settings")
    person.page.get_by_label("Dark").check()
    person.page.goto("/how-to-play")
    expect(person("body")).to_have_css("background-color", "rgb(22, 20, 30)")
    person.page.emulate_media(contrast="more")
    person.click("Settings")
    person.page.get_by_label("Match my device").check()
    expect(person("html")).to_have_attribute("data-theme", "contrast")


def test_a_press_beside_a_dialog_closes_it_and_a_selection_dragged_there_does_not(visit):
    person = visit(size=(1280, 800))
    person.page.goto("/credits")
    person.click("Settings")
    person("#settings-title").hover()
    person.page.mouse.down()
    person.page.mouse.move(5, 5)
    person.page.mouse.up()
    expect(person("#settings")).to_be_visible()
    person.page.mouse.click(5, 5)
    expect(person("#settings")).to_be_hidden()


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_motion_honours_the_preference(duel, preference, moves):
    person = duel(reduced_motion=preference)
    person.page.evaluate(
        "seen = new Set(); addEventListener('animationstart', e => seen.add(e.animationName))"
    )
    person.enter("zzzzz")
    person.sees("dictionary")
    person.click("Clear")
    person.guess("clerk")
    person.page.wait_for_function("() => document.getAnimations().length === 0")
    motions = {"shake", "reveal", "hop", "fall"}
    assert motions & set(person.page.evaluate("[...seen]")) == (motions if moves else set())
    expect(person(".confetti")).to_have_count(0)


@pytest.mark.parametrize("size", [(320, 568), (1280, 800)])
def test_nothing_shifts_while_playing(duel, size):
    person = duel(size=size, hints=True, reduced_motion="no-preference")
    person.reload()
    # Shifts that follow a key press count here too, though the usual metric forgives them. Only the
    # rows may move, as they shrink to make room for the player's own guess.
    person.page.evaluate(
        """window.shifts = [];
        new PerformanceObserver(list => shifts.push(...list.getEntries()
            .flatMap(entry => entry.sources)
            .filter(({ node }) => !node?.parentElement?.closest("#history"))
            .map(({ node }) => node?.outerHTML ?? node?.textContent)
        )).observe({ type: "layout-shift", buffered: true });"""
    )
    person.play(*MISSES[:8])
    person.enter("zzzzz")
    person.sees("dictionary")
    person.page.wait_for_function("() => document.getAnimations().length === 0")
    assert person.page.evaluate("shifts") == []
