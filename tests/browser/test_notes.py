"""Marks, cross-outs and letter orders. The secret is CLERK unless a test says otherwise."""

from playwright.sync_api import expect


def key_marks(person, letters):
    return [person.key(letter).get_attribute("data-mark") for letter in letters]


def row_marks(person, row):
    return person.marks(f"#my-guesses li:nth-child({row + 1}) .tile")


def slot(person, place):
    return person("#slots .tile").nth(place)


def test_typing_ahead_is_never_sent_by_itself(duel):
    person = duel()
    person.guess("crane")
    person.type("clerk")
    person.friend_replies()
    person.is_told("Your turn")
    person.reload()
    person.has_draft("clerk")
    expect(person("#my-guesses li")).to_have_count(1)


def test_mark_letters_is_a_mode_and_survives_a_reload(duel):
    person = duel()
    person.play("crane")
    person.highlight("ree")
    assert key_marks(person, "re") == ["noted", ""]
    person.has_draft("")
    person.reload()
    assert row_marks(person, 0) == ["", "noted", "", "", ""]


def test_a_hold_marks_only_in_that_mode(duel):
    person = duel(touch=True)
    person.play("moist")
    touch = person.context.new_cdp_session(person.page)

    def hold(letter):
        box = person.key(letter).bounding_box()
        point = {"x": box["x"] + 10, "y": box["y"] + 10}
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        person.page.wait_for_timeout(900)
        (while_held,) = key_marks(person, letter)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return while_held

    assert hold("q") == ""
    person.has_draft("q")
    person.button("Mark letters").tap()
    assert hold("w") == "noted"
    person.key("e").tap()
    assert key_marks(person, "qwe") == ["", "noted", "noted"]


def test_crossing_out_spreads_survives_a_reload_and_undoes(duel):
    person = duel()
    person.play("crane", "baker")
    person.tile(0, 2).click()
    person.reload()
    assert (row_marks(person, 1)[1], key_marks(person, "a")) == ("crossed", ["crossed"])
    person.tile(1, 1).click()
    assert (row_marks(person, 0)[2], key_marks(person, "a")) == ("", [""])


def test_zero_clues_and_proof_explain_themselves_and_beat_notes(duel):
    person = duel()
    person.play("baker")
    person.tile(0, 2).click()
    person.highlight("a")
    person.play("banjo")
    assert row_marks(person, 0) == ["absent", "absent", "proven", "proven", "proven"]
    assert sorted(person.slots()) == list("__ekr")

    person.tile(0, 0).click()
    expect(person("#reason")).to_contain_text("BANJO scored 0")
    person.highlight("a")
    person.click("Mark letters")
    person.key("k").click()
    expect(person("#toast")).to_contain_text("prove that K is in the word")
    person.click("Mark letters")
    assert key_marks(person, "ak") == ["absent", "proven"]
    person.type("ban")
    person.has_draft("ban")


def test_no_row_shows_more_green_copies_than_are_proven(duel):
    person = duel(secret="madam")
    person.play("mamma")
    # Four of MAMMA are in MADAM, which proves two Ms and one A.
    assert row_marks(person, 0) == ["proven", "proven", "proven", "", ""]


def test_swap_repeat_and_use_as_guess(duel):
    person = duel(secret="apple")
    person.play("moist")
    person.highlight("lape")
    person.click("Letter orders")
    assert person.slots() == "lape_"
    slot(person, 2).click()
    person.click("Repeat letter")
    assert person.slots() == "lapep"
    slot(person, 4).click()
    person.click("Remove copy")
    slot(person, 2).click()
    person.click("Repeat letter")
    for place in (0, 1, 1, 4, 3, 4):
        slot(person, place).click()
    person.reload()
    assert person.slots() == "apple"
    person.click("Use as guess")
    person.has_draft("apple")
    person.enter("")
    person.has_won()


def test_gaps_in_the_slots_are_typed_into(duel):
    person = duel(size=(1280, 800))
    person.play("moist")
    person.highlight("ck")
    slot(person, 1).click()
    slot(person, 4).click()
    person.click("Use as guess")
    person.type("lo")
    person.has_draft("clo_k")
    for _ in range(3):
        person.page.keyboard.press("Backspace")
    person.has_draft("c")
    person.guess("lerk")
    person.has_won()


def test_shuffle_always_gives_a_new_order(duel):
    person = duel(size=(1280, 800))
    person.play("moist")
    person.highlight("ab")
    for _ in range(8):
        before = person.slots()
        person.click("Shuffle")
        assert person.slots() != before
        assert sorted(person.slots()) == list("___ab")


def test_more_highlights_than_slots_are_shown_and_proof_takes_a_slot(duel):
    person = duel(size=(1280, 800))
    person.play("baker")
    person.highlight("stuvwxy")
    assert person.slots() == "stuvwxy"
    person.sees("2 letters more than will fit")
    slot(person, 0).click()
    slot(person, 6).click()
    assert person.slots() == "ytuvwxs"
    person.play("banjo")
    assert set("ker") < set(person.slots()[:5])
    assert sorted(person.slots()) == list("ekrstuvwxy")


def test_notes_belong_to_one_game(duel):
    person = duel()
    person.play("moist")
    person.highlight("q")
    person.duel_with(person.friend, "clerk")
    assert key_marks(person, "q") == [""]


def test_each_seat_of_pass_and_play_has_its_own_notes(visit):
    person = visit(size=(1280, 800))
    person.start_pass_and_play("apple", "apple")
    for word, noted in [("crane", "qw"), ("slate", "zx")]:
        assert person.slots() == "_____"
        assert set(person.marks(".key[data-mark]")) == {""}
        person.guess(word)
        person.tile(0, 0).click()
        person.highlight(noted)
        slot(person, 0).click()
        slot(person, 4).click()
        person.pass_on()

    person.reload("cover")
    person.uncover()
    assert (key_marks(person, "cqsz"), person.slots()) == (["crossed", "noted", "", ""], "_w__q")
    person.guess("paper")
    person.pass_on()
    assert (key_marks(person, "cqsz"), person.slots()) == (["", "", "crossed", "noted"], "_x__z")


def test_a_whole_game_with_notes_by_keyboard_alone(duel):
    person = duel(size=(1280, 800))
    press = person.page.keyboard.press

    def tab_to(selector):
        for _ in range(25):
            press("Tab")
            if person(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reached {selector}")

    person.play("crane", "baker")
    tab_to("#my-guesses .tile")
    for key in ("ArrowUp", "ArrowRight", "ArrowRight", "Enter"):
        press(key)
    tab_to("#mark")
    press("Space")
    person.type("lcerk")
    press("Escape")
    assert key_marks(person, "al") == ["crossed", "noted"]
    tab_to("#slots .tile")
    for key in ("Enter", "ArrowRight", "Enter"):
        press(key)
    tab_to("#use")
    press("Enter")
    press("Enter")
    person.has_won()
    tab_to("#rematch")
