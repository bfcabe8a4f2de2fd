"""A board that grows with its game, and an ending that is felt."""

from playwright.sync_api import expect

from tests.support.browser.boards import open_practice
from tests.support.players import MISSES

TOOLS = ".tools > .tool:not(#orders *), #clear"
BOXES = "all => all.map(one => JSON.stringify(one.getBoundingClientRect()))"


def test_tools_arrive_in_their_places_tiles_shrink_and_a_warning_comes_once(duel):
    person = duel(size=(390, 664))
    tools, warning = person(TOOLS).filter(visible=True), person(".notice")
    places = person(f"{TOOLS}, .key").evaluate_all(BOXES)
    expect(tools).to_have_count(0)
    person.play("baker")
    expect(tools).to_have_text(["Mark letters", "Clear"])
    large = person.tile(0, 0).bounding_box()["height"]
    person.play("moist")
    expect(tools).to_have_text(["Mark letters", "Why?", "Clear"])
    person.play("banjo")
    expect(tools).to_have_text(["Mark letters", "Why?", "Letter orders", "Clear"])
    assert person(f"{TOOLS}, .key").evaluate_all(BOXES) == places

    person.play(*MISSES[4:8])
    person.guess("sixty")
    tiles = person("#my-guesses .tile").evaluate_all(BOXES)
    assert person.tile(0, 0).bounding_box()["height"] < large - 5
    person.friend.guess(person.code, "plump")
    expect(warning).to_contain_text("is close to your word")
    assert person("#my-guesses .tile").evaluate_all(BOXES) == tiles
    expect(person("#announcer p").last).to_contain_text("is close to your word")
    person.guess("quilt")
    person.friend.guess(person.code, "plums")
    person.is_told("Your turn")
    expect(warning).to_have_count(0)
    expect(person("#announcer p").last).not_to_contain_text("close")
    expect(person("#their-head")).to_have_attribute("data-close", "")

    person.guess("clerk")
    person.is_told("Phew! You win!")
    person.sees("Found in 10 guesses, and they were close.")
    assert person.marks("#my-guesses li:last-child .tile") == ["placed"] * 5
    expect(person(".confetti")).to_have_count(0)
    credit = person.page.get_by_role("link", name="Source: WordNet")
    expect(credit).to_be_hidden()
    person("#their-secret-meaning summary").click()
    expect(credit).to_be_visible()


def test_the_computer_has_a_face_and_a_few_words(visit, server):
    person = visit()
    player = open_practice(person, mode="computer", level=1)
    person.sees("I’m still learning")
    person.page.wait_for_function("() => document.querySelector('.head .face').naturalWidth")
    server.shell(f"Seat.objects.filter(game__code='{person.code}', index=1).update(secret='clerk')")
    person.guess("crane")
    expect(person("#hello")).to_be_hidden()
    person.guess("clerk")
    person.sees("Will you teach me that?")
    expect(person("#result-note")).to_have_text("Level 1: Won 1 · lost 0 · best 2")

    code = player.do(person.code, "rematch")["rematch"]["code"]
    player.lock(code, "xylyl")
    server.shell(f"Seat.objects.filter(game__code='{code}', index=1).update(secret='clerk')")
    person.page.goto(f"/g/{code}")
    person.guess("clerk")
    person.sees("Your best yet!")
