"""Panels that replace each other, and what must not be left over from the last one."""

import time

from playwright.sync_api import expect


def stop_time(person):
    """Until `run_for`, no moment passes in the page, however slow the machine is."""
    person.settles()
    person.page.clock.pause_at(time.time() + 3)


def tap_on(person, selector):
    """Where it is, without Playwright's wait for it to take taps."""
    box = person(selector).bounding_box()
    person.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_taps_meant_for_the_keys_miss_the_result(duel):
    person = duel(touch=True)
    friend, code, clock = person.friend, person.code, person.page.clock
    person.guess("crane")
    person.click("Mark letters")
    stop_time(person)
    friend.guess(code, "plumb")
    person.is_on("result")
    expect(person("#detail")).to_contain_text("They found yours")

    for selector in ("#kudos", "#rematch", "#review", "#kudos"):
        tap_on(person, selector)
        clock.run_for(300)
    clock.run_for(100)
    view = friend.view(code)
    assert (person.code, view["rematch"], view["opponent"]["gave_kudos"]) == (code, None, False)

    tap_on(person, "#kudos")
    person.sees("Kudos sent.")
    tap_on(person, "#review")
    clock.run_for(1000)

    tap_on(person, "[data-opens=help]")
    person.page.touchscreen.tap(2, 2)
    person.page.keyboard.press("Enter")
    expect(person("#help")).to_be_visible()
    clock.run_for(400)
    person.page.touchscreen.tap(2, 2)
    expect(person("#help")).to_be_hidden()
    tap_on(person, "#review")
    assert person.code == code

    clock.resume()
    rematch = friend.do(code, "rematch")["rematch"]["code"]
    person.sees("wants a rematch")
    person.click("Accept the rematch")
    person.is_on("choose")
    person.enter("apple")
    friend.lock(rematch, "heart")
    friend.do(rematch, "leave")
    person.page.goto(f"/g/{code}")
    expect(person("#result-note")).to_have_text("Kudos sent.")
    expect(person("#rematch")).to_be_hidden()
    person.follow("See the rematch")
    person.sees("left the game")


def test_a_second_enter_skips_neither_the_clue_nor_the_cover(visit):
    person = visit()
    person.start_pass_and_play()
    press, clock = person.page.keyboard.press, person.page.clock
    expect(person("#leave")).to_be_visible()
    stop_time(person)
    person.guess("crane")
    press("Enter")
    person.is_on("play")
    clock.run_for(800)
    person.page.keyboard.down("Enter")
    person.is_on("cover")
    expect(person("#leave")).to_be_hidden()
    clock.run_for(3000)
    person.page.keyboard.down("Enter")  # It is still held, and repeats.
    person.page.keyboard.up("Enter")
    person.is_on("cover")
    press("Enter")
    person.is_on("play")

    clock.resume()
    person.click("Leave the game")
    person.page.go_back()
    person.is_on("cover")
    expect(person("#confirm-leave")).to_be_hidden()


def test_a_guess_whose_reply_was_lost_is_not_in_the_draft_after_a_reload(visit):
    person = visit()
    person.start_level(1)
    person.enter("xylyl")
    person.is_on("play")
    delivered = []
    person.page.route("**/commands", lambda route: delivered.append(route.fetch()))
    person.type("abaft\n")
    while not delivered:
        person.page.wait_for_timeout(20)
    person.reload()
    expect(person("#my-guesses li")).to_have_count(1)
    person.has_draft("")
    person.type("crane")
    person.reload()
    person.has_draft("crane")
