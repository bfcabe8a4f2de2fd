"""The guided first game."""

from playwright.sync_api import expect

NO_STORAGE = """Object.defineProperty(window, "localStorage", { get() { throw Error("no"); } })"""
NOTES_ONLY = """try { localStorage["wordgame:settings"] ??= '{"help": "notes"}' } catch {}"""
# Whatever a screen reader would read out unasked: new announcements, and words that take the focus.
LISTEN = """window.heard = [];
    addEventListener("focusin", ({ target }) => {
        if (target.matches("p")) heard.push(target.textContent);
    });
    new MutationObserver(changes => changes.forEach(({ target, addedNodes: [line] }) => {
        if (target.id === "announcer" && line) heard.push(line.textContent);
    })).observe(document, { childList: true, subtree: true });"""


def begin(person):
    person.page.goto("/how-to-play")
    person.click("Learn in a minute")
    is_asked(person, "Type CHART")
    return person


def is_asked(person, words):
    expect(person("#guide")).to_contain_text(words)


def test_by_keyboard_the_player_deduces_before_the_board_does_and_goes_on_to_a_duel(visit):
    person = begin(visit(size=(1280, 800), hints=True, script=f"{NOTES_ONLY}\n{LISTEN}"))
    keyboard = person.page.keyboard

    def choose(tabs):
        for _ in range(tabs):
            keyboard.press("Tab")
        keyboard.press("Enter")

    person.guess("chart")
    choose(1)
    is_asked(person, "A 0 tells you a lot")
    assert person.marks("#my-guesses .tile") == [""] * 5
    choose(2)
    is_asked(person, "Guess CHARM")
    assert person.marks("#my-guesses .tile") == ["absent"] * 5

    person.guess("charm")
    person.type("t")
    is_asked(person, "The 0 ruled out T")
    person.type("z")
    is_asked(person, "Z is not in CHARM")
    assert person("[data-mark=proven]:visible").count() == 0
    person.type("m")
    expect(person.tile(1, 4)).to_have_attribute("data-mark", "proven")
    assert person.slots() == "m____"

    person.guess("music")
    choose(3)
    person.type("?s")
    person.sees("S is not in the word")
    person.guess("melon")
    for hint in ("starts with LE", "Swap the M and the L"):
        person.click("Give me a hint")
        is_asked(person, hint)
    person.guess("leone")
    is_asked(person, "Not LEONE. Use each letter of MELON once.")
    person.guess("monel")
    is_asked(person, "MONEL has the right letters too, but the order is still wrong.")
    person.guess("lemon")
    is_asked(person, "ready for a duel")

    heard = " ".join(person.page.evaluate("heard"))
    in_order = [
        *("Type CHART", "can you rule out?", "tells you a lot", "Guess CHARM", "CHARM: 1"),
        *("Tap the letter", "guess MUSIC", "Where does it go", "S is ruled out too"),
        *("S is not in the word", "Guess MELON", "MELON: 5", "win!", "for a duel"),
    ]
    assert [words for words in in_order if heard.count(words) != 1] == []
    assert heard.index("MELON: 5") < heard.index("So what is?") < heard.index("LEONE")
    assert sorted(in_order, key=heard.index) == in_order
    expect(person("#result .button:visible")).to_have_text(["Duel the computer", "Home"])
    person.click("Duel the computer")
    person.is_on("choose")
    person.sees("Even match")


def test_it_outlasts_a_stray_guess_a_lost_reply_a_double_tap_a_second_tab_and_a_skip(visit):
    person = begin(visit(size=(320, 568), touch=True))
    person.guess("slate")
    is_asked(person, "follow along")
    person.page.route("**/commands", lambda route: (route.fetch(), route.abort()), times=1)
    person.guess("chart")
    other_tab = person.context.new_page()
    other_tab.goto(person.page.url)
    other_tab.get_by_role("button", name="All five").click()
    is_asked(person, "Guess CHARM")
    other_tab.close()

    person.reload()
    is_asked(person, "Guess CHARM")
    person.guess("charm")
    person.settles()
    person.tile(0, 0).tap()
    is_asked(person, "S is not in CHARM")
    person.key("m").dblclick()
    is_asked(person, "guess MUSIC")
    person.has_draft("")

    person.follow("Skip the guided game")
    person.page.wait_for_url("**/")
    person.sees("New here?")
    person.page.go_back()
    is_asked(person, "guess MUSIC")


def test_with_no_storage_a_reload_keeps_its_place_and_an_early_win_still_teaches(visit):
    person = begin(visit(size=(320, 568), script=NO_STORAGE))
    person.guess("chart")
    person.click("All five")
    person.guess("charm")
    person.reload()
    person.tile(1, 4).click()
    is_asked(person, "so it is circled")
    person.guess("lemon")
    is_asked(person, "a circle is not a place")
    expect(person("#result .button:visible")).to_have_text(["Duel the computer", "Home"])


def test_it_is_offered_before_a_first_daily_duel_and_leads_back_there(visit):
    person = visit(hints=True)
    person.page.goto("/")
    person.click("Play today's duel")
    person.is_on("play")
    daily = person.page.url
    expect(person(".notice")).to_be_hidden()
    person.click("Learn in a minute")
    is_asked(person, "Type CHART")
    person.follow("Skip the guided game")
    expect(person.page).to_have_url(daily)
    person.click("Learn in a minute")
    is_asked(person, "Type CHART")
    person.guess("lemon")
    person.follow("On to the daily")
    expect(person.page).to_have_url(daily)
    person.is_on("play")
    expect(person("#lesson-offer")).to_have_count(0)


def test_it_can_be_played_in_another_alphabet(visit):
    person = visit(size=(320, 568))
    person.page.goto("/words")
    person.page.get_by_label("Русский").check()
    person("main form button.primary").click()
    person.page.goto("/learn")
    person.click("Learn in a minute")
    is_asked(person, "Type ЗЕФИР")
    expect(person("#guide b")).to_have_attribute("lang", "ru")

    def tap(word):
        for letter in word:
            person.key(letter).click()
        person.page.keyboard.press("Enter")

    tap("зефир")
    person.click("All five")
    person.settles()
    tap("кефир")
    is_asked(person, "Tap the letter")
    person.settles()
    person.key("к").click()
    is_asked(person, "You proved К, so it is circled. Keep the К, and guess ПЕСОК.")
