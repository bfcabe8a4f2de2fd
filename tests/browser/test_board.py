"""What the board shows and explains. The secret is CLERK unless a test says otherwise."""

import re

from playwright.sync_api import expect

from tests.support.browser.boards import RARE_WORDS, open_as, open_practice, whole_rows
from tests.support.players import MISSES, Match, RemotePlayer

SMALL_PHONE = (360, 640)


def duel_after(person, server, words):
    """An online game in which the opponent moved first, and so is a guess ahead."""
    match = Match(RemotePlayer(server.url), RemotePlayer(server.url), ("clerk", "clerk"))
    replies = iter(MISSES[::-1])
    match.first.guess(match.code, next(replies))
    for word in words:
        match.second.guess(match.code, word)
        match.first.guess(match.code, next(replies))
    open_as(person, match.second, match.code)
    return match


def with_letters_to_order(person, **options):
    """The secret is dealt at random, and Letter orders shows only with two proven letters."""
    while True:
        player = open_practice(person, RARE_WORDS, **options)
        if sum(player.view(person.code)["you"]["proven"].values()) >= 2:
            return player


def marks_of_keys(person, letters):
    return [person.key(letter).get_attribute("data-mark") for letter in letters]


def lit_words(person):
    return [text[:5] for text in person("[data-lit]").all_text_contents()]


def assert_rows_fit(person):
    usable = (person("#draft"), person.key("enter"), person("#my-guesses li").last)
    for rows in (12, 8):
        assert whole_rows(person) >= rows
        for part in usable:
            expect(part).to_be_in_viewport(ratio=0.99)
        person.click("Letter orders")


def test_twelve_rows_fit_a_small_phone_and_eight_with_letter_orders(visit, server):
    person = visit(size=SMALL_PHONE, hints=True)
    duel_after(person, server, MISSES[:19])
    assert_rows_fit(person)
    # A larger screen has larger tiles, and no fewer rows.
    for width, height, tile, rows in [(1920, 1080, 42, 19), (390, 844, 32, 12), (360, 640, 24, 12)]:
        person.page.set_viewport_size({"width": width, "height": height})
        expect(person("#their-guesses li").last).to_be_in_viewport(ratio=0.99)
        assert person.tile(0, 0).bounding_box()["height"] >= tile
        assert whole_rows(person) >= rows

    person.page.set_viewport_size({"width": 568, "height": 320})
    expect(person("#mark svg")).to_be_hidden()
    ring, column = (person(part).first.bounding_box() for part in (".mine .clue", "#my-guesses"))
    assert ring["x"] + ring["width"] <= column["x"] + column["width"]
    for part in ("#my-progress", "#mark", "#show-orders"):
        assert person(part).evaluate("e => e.scrollWidth <= e.clientWidth"), part
    person.page.set_viewport_size({"width": 360, "height": 640})

    with_letters_to_order(person, mode="computer", par=18)
    assert_rows_fit(person)

    player = with_letters_to_order(person, mode="solo", rules="counts")
    assert_rows_fit(person)
    person.sees(f"Par {player.view(person.code)['par']}")
    person.click("Leave the game")
    person.sees("goes down as unsolved")


def test_the_help_setting_chooses_the_marks_at_once_in_every_tab(visit, server):
    person = visit(size=(1280, 800))
    match = duel_after(person, server, ["banjo", "fudge"])
    person.highlight("f")
    expect(person.key("f")).to_have_accessible_name("F, highlighted, tried")
    expect(person.key("f")).to_have_css("text-decoration-line", "underline")
    expect(person.key("q")).to_have_css("text-decoration-line", "none")
    # BAKER proves the E, which is all of FUDGE's score: F is out, though it never scored 0.
    person.guess("baker")
    match.first.guess(match.code, "sixty")
    person.type("fe")
    assert marks_of_keys(person, "bfe") == ["absent", "absent", "proven"]
    assert person.marks("#my-guesses li:nth-child(2) .tile") == [*["absent"] * 4, "proven"]
    assert person.marks("#draft .tile")[:2] == ["absent", "proven"]
    assert sorted(person.slots()) == list("__ekr")

    settings = person.context.new_page()
    settings.goto("/how-to-play")
    settings.get_by_role("button", name="Settings").click()

    def choose_elsewhere(label):
        settings.bring_to_front()
        settings.get_by_label(label).check()
        person.page.bring_to_front()

    choose_elsewhere("Classic marks")
    expect(person.button("Why?")).to_be_hidden()
    assert marks_of_keys(person, "bfe") == ["absent", "noted", "proven"]
    expect(person("[data-tried].key")).to_have_count(0)
    person.tile(0, 0).click()
    expect(person("#toast")).to_have_text("BANJO scored 0, so B is not in the word.")

    choose_elsewhere("Notes only")
    expect(person("#my-progress")).to_have_text("3 guesses")
    assert marks_of_keys(person, "bfe") == ["", "noted", ""]
    assert person.slots().strip("_") == "f"
    person.tile(2, 3).click()
    assert marks_of_keys(person, "e") == ["crossed"]

    person.click("Settings")
    expect(person.page.get_by_label("Notes only")).to_be_checked()
    person.page.get_by_label("Full help").check()
    expect(person.key("e")).to_have_accessible_name("E, in the word")
    person("#setting-face-down").check()
    expect(settings.get_by_label("face down")).to_be_checked()


def test_why_by_tap_by_tool_and_by_keyboard(visit, server):
    person = visit(size=SMALL_PHONE)
    fillers = "moist vivid sixty pouty dumpy gusty swift ditto foggy puppy tipsy muddy".split()
    match = duel_after(person, server, ["banjo", *fillers, "latch", "baker"])
    reason, press = person("#reason"), person.page.keyboard.press

    def text_for(letter):
        return match.second.get(f"/api/games/{match.code}/why/{letter}").json()["text"]

    person.tile(13, 0).click()
    assert marks_of_keys(person, "l") == ["crossed"]
    person.tile(14, 2).click()
    expect(reason).to_have_text(text_for("k"))
    # They are further apart than the board is tall.
    assert (lit_words(person), whole_rows(person, "[data-lit]")) == (["banjo", "baker"], 2)
    expect(person("#announcer p").filter(has_text=text_for("k"))).to_have_count(1)
    person.key("b").click()
    person.has_draft("b")
    person.click("Close the reason")
    expect(person("[data-lit]")).to_have_count(0)
    expect(person("#my-guesses li").last).to_be_in_viewport(ratio=0.99)

    person.click("Why?")
    person.key("l").click()
    person.sees("The clues do not settle L yet.")
    expect(person.button("Why?")).to_have_attribute("aria-pressed", "false")
    person.click("Why?")
    person.key("j").dblclick()
    expect(reason).to_have_text(text_for("j"))
    assert (lit_words(person), whole_rows(person, "[data-lit]")) == (["banjo"], 1)
    person.has_draft("b")
    press("Escape")
    expect(reason).to_be_hidden()

    person.type("?r")
    expect(reason).to_have_text(text_for("r"))
    person.guess("lock")  # The B is still in the draft.
    expect(reason).to_be_hidden()


def test_why_for_an_untried_letter_and_replies_that_fail_or_come_late(visit, server):
    person = visit()
    duel_after(person, server, ["moist", "baker", "banjo", "creak", "click"])
    expect(person.key("q")).to_have_accessible_name("Q, not in the word, not tried")
    held = []
    person.page.route("**/why/m", lambda route: held.append(route))
    person.page.route("**/why/o", lambda route: route.abort())

    person.tile(0, 1).click()
    person.sees("Cannot reach the game")
    person.tile(0, 0).click()
    person.type("?q")
    about_q = re.compile(r"\bQ\b")
    expect(person("#reason")).to_contain_text(about_q)
    lit = lit_words(person)
    with person.page.expect_request_finished():
        held[0].continue_()
    person.settles()
    assert lit_words(person) == lit != ["moist"]


def test_why_on_a_shared_device_is_about_the_board_that_is_showing(visit, server):
    person, player = visit(), RemotePlayer(server.url)
    code = player.create("local")["code"]
    for _ in range(2):
        player.lock(code, "clerk")
    open_as(person, player, code, "cover").uncover()
    person.guess("moist")
    person.tile(0, 0).click()
    expect(person("#reason")).to_contain_text("MOIST")
    person("#pass").click()
    expect(person("#reason-text")).to_be_empty()
    person.uncover()
    expect(person("#reason")).to_be_hidden()


def test_hints_rise_a_step_at_a_time(visit):
    person = visit(size=SMALL_PHONE)
    player = open_practice(person, RARE_WORDS[:2], mode="solo", rules="counts")
    hints = person("#hints li")

    def given():
        return player.view(person.code)["hints"]

    person.button("Hint").dblclick()
    person.sees("never peeks at the word. Your result")
    expect(person("#status")).not_to_contain_text("With hints")
    assert given() == []

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    person.page.route("**/commands", lose_the_reply, times=1)
    person.click("Take a hint")
    expect(hints).to_have_count(1)
    expect(person("#status")).to_contain_text("With hints")
    person.settles()
    person.button("Hint").dblclick()
    expect(hints).to_have_count(2)
    person.settles()
    assert len(given()) == 2

    person.click("Close the hints")
    person.click("Hint")
    expect(hints.last).to_be_visible()
    assert len(given()) == 2
    person.click("Another hint")
    expect(hints).to_have_count(3)
    person.reload()
    expect(hints).to_have_text([hint["text"] for hint in given()])
    word = given()[-1]["word"]
    person.click(f"Use {word.upper()}")
    person.has_draft(word)
    assert len(player.view(person.code)["you"]["guesses"]) == 2
    person.click("Clear")
    person.guess(RARE_WORDS[2])
    expect(person("#hints")).to_be_hidden()


def test_a_colour_duel_that_is_carried_on_scrolls_past_six_guesses(visit, server):
    person, player, friend = visit(size=(320, 568)), *(RemotePlayer(server.url) for _ in range(2))
    code = player.create(rules="colours")["code"]
    for someone in (player, friend):
        someone.lock(code, "clerk")
    player.do(code, "leave")
    code = player.do(code, "keep_solving")["continuation"]["code"]
    for word in MISSES[:14]:
        player.guess(code, word)
    open_as(person, player, code).guess("crank")
    for part in (person("#my-guesses li").last, person("#draft"), person.key("enter")):
        expect(part).to_be_in_viewport(ratio=0.99)
    person("#history").press("Home")
    expect(person("#my-guesses li").first).to_be_in_viewport(ratio=0.99)
