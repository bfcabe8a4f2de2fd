"""Keyboards, thumbs and the clipboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.person import PASS_AND_PLAY


@pytest.mark.parametrize("shortcut", ["Control+r", "Meta+l", "Alt+d"])
def test_shortcuts_are_left_to_the_browser(duel, shortcut):
    person = duel()
    person.type("cra")
    person.page.evaluate("addEventListener('keydown', e => window.prevented = e.defaultPrevented)")
    person.page.keyboard.press(shortcut)
    assert person.page.evaluate("prevented") is False
    person.has_draft("cra")


def test_enter_after_clicking_a_key_sends_one_guess(duel):
    person = duel()
    person.type("cran")
    person.key("e").click()
    person.guess("")
    expect(person("#my-guesses li")).to_have_text(["crane3"])
    person.has_draft("")


def test_a_button_reached_by_tab_answers_enter(duel):
    person = duel()
    person.type("crane")
    while not person("#clear:focus").count():
        person.page.keyboard.press("Tab")
    person.page.keyboard.press("Enter")
    person.has_draft("")
    person.page.keyboard.press("Tab")
    person.page.keyboard.press("Enter")
    person.has_draft("q")
    expect(person("#my-guesses li")).to_have_count(0)


def test_quick_and_overlapping_taps_type_without_zoom_and_pinch_still_zooms(duel):
    person = duel(touch=True)
    device = person.context.new_cdp_session(person.page)
    points = {}
    for number, letter in enumerate("piok"):
        box = person.key(letter).bounding_box()
        points[letter] = {"x": box["x"] + 12, "y": box["y"] + 12, "id": number}

    def touch(kind, letters, then_wait=0):
        fingers = [points[letter] for letter in letters]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        person.page.wait_for_timeout(then_wait)

    for _ in range(2):
        touch("touchStart", "p")
        touch("touchEnd", "", then_wait=60)
    touch("touchStart", "i", then_wait=80)
    touch("touchStart", "io")
    touch("touchEnd", "")
    person.has_draft("ppio")
    assert person.page.evaluate("visualViewport.scale") == 1

    def spread(gap):
        return [{"x": 195 + side * gap, "y": 300, "id": side + 1} for side in (-1, 1)]

    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": spread(30)})
    for gap in range(40, 160, 10):
        device.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": spread(gap)})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    person.page.wait_for_function("() => visualViewport.scale > 1.5")


def test_an_android_keyboard(duel):
    person = duel(touch=True)
    device = person.context.new_cdp_session(person.page)

    def key_down(key, code):
        event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": code}
        device.send("Input.dispatchKeyEvent", event)

    person("#word").tap()
    key_down("Unidentified", 229)
    device.send("Input.insertText", {"text": "C"})
    person.has_draft("c")
    key_down("Unidentified", 229)
    device.send("Input.imeSetComposition", {"text": "rane", "selectionStart": 4, "selectionEnd": 4})
    person.has_draft("crane")
    key_down("Enter", 13)
    device.send("Input.insertText", {"text": "rane"})
    assert person("#draft").get_attribute("aria-busy") == "false"
    assert person.friend.view(person.code)["opponent"]["guesses"] == []
    person.guess("")
    expect(person("#my-guesses li")).to_have_text(["crane3"])


def test_pasting(duel):
    person = duel(permissions=["clipboard-read", "clipboard-write"])

    def paste(text):
        person.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        person.page.keyboard.press("Control+v")

    person.type("ab")
    paste(" CRÊ\u200bPE\n")
    person.has_draft("crepe")
    paste("cranes")
    expect(person("#toast")).to_contain_text("has 6")
    person.has_draft("crepe")


def test_letters_typed_while_a_guess_is_on_its_way_are_kept(duel):
    person = duel()
    person.type("crane\nmoi")
    person.is_told("Their turn")
    person.has_draft("moi")


def test_typing_in_a_dialog_leaves_the_draft_alone(duel):
    person = duel()
    person.type("cra")
    person.click("How to play")
    person.type("ne")
    person.page.keyboard.press("Escape")
    person.has_draft("cra")
    person.guess("ne")


def test_a_phone_keyboard_fills_and_erases_letters_from_the_slots(duel):
    person = duel(touch=True)
    person.play("moist")
    person.highlight("qu")
    person.click("Letter orders")
    person.click("Use as guess")
    person("#word").fill("qua")
    person.has_draft("qua")
    person("#word").fill("")
    person.has_draft("")


def test_sending_a_guess_ends_marking(duel):
    person = duel()
    person.play("moist")
    person.type("crane")
    person.click("Mark letters")
    person.guess("q")
    person.type("mo")
    person.has_draft("mo")


def test_other_layouts_type_latin_letters(duel):
    person = duel()
    device = person.context.new_cdp_session(person.page)
    layouts = [
        ("Russian", "с:KeyC К:KeyR х:BracketLeft ф:KeyA", "cra"),
        ("Greek", ";:KeyQ ς:KeyW ε:KeyE Dead:Semicolon", "qwe"),
        ("Arabic", "لا:KeyB ش:KeyA ى:KeyN", "ban"),
        ("Hebrew", "/:KeyQ ':KeyW ק:KeyE", "qwe"),
        ("AZERTY", "a:KeyQ ,:KeyM m:Semicolon é:Digit2", "ame"),
        ("Dvorak", "':KeyQ ,:KeyW .:KeyE ;:KeyZ j:KeyC Escape:KeyX", "j"),
    ]
    for name, presses, letters in layouts:
        for key, code in (press.split(":") for press in presses.split()):
            device.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": code})
        assert person("#word").input_value() == letters, name
        person.click("Clear")

    person("body").dispatch_event("keydown", {"key": "لا", "code": "KeyB"})
    person.has_draft("b")
    person("#word").fill("ж")
    expect(person("#toast")).to_contain_text("This game is in English.")


def test_a_shared_devices_secret_is_never_in_the_field(visit):
    person = visit(touch=True)
    person.start(PASS_AND_PLAY)
    field = person("#word")
    field.tap()
    person.type("ku")
    for letter in "dzz":
        person.page.keyboard.insert_text(letter)
    person.page.evaluate("document.execCommand('delete')")
    person.page.keyboard.insert_text("u")
    expect(field).to_have_value("•••••")
    assert field.evaluate("field => [field.type, field.inputMode]") == ["text", "none"]
    assert "kudzu" not in person("#dock").aria_snapshot()

    person.click("Show letters")
    person.has_draft("kudzu")
    expect(field).to_have_value("kudzu")
    expect(field).to_have_attribute("inputmode", "text")
