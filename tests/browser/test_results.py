"""The end of a game: solving on, a word kept face down, sharing, and the practice record."""

import re

from playwright.sync_api import expect

from tests.support.players import MISSES

KEYCAP = "\ufe0f\u20e3"
WITH_FACE_DOWN = """try { localStorage["wordgame:settings"] = '{"faceDown": true}' } catch {}"""


def main_action(person):
    return person("#result .primary:visible")


def holds(person, pattern):
    """Anywhere in the document, which has the title, the announcements and what is hidden."""
    letters = person("#secrets").text_content()
    return bool(re.search(pattern, person.page.content() + letters, re.IGNORECASE))


def post(person, path, **body):
    """To the API, in the browser's own session."""
    cookies = {cookie["name"]: cookie["value"] for cookie in person.context.cookies()}
    headers = {"X-CSRFToken": cookies["csrftoken"]}
    return person.page.request.post(f"/api/{path}", data=body, headers=headers).json()


def test_a_first_loss_shows_the_word_and_offers_to_hide_the_next(duel):
    person = duel(size=(320, 568))
    person.play(*MISSES[:4])
    person.guess("lucky")
    person.friend.guess(person.code, "plumb")
    person.sees("an employee")
    expect(main_action(person)).to_have_text("Rematch")
    expect(person("#account-offer")).to_be_hidden()
    for selector in ("#review", "#face-down", "#my-guesses li:nth-last-child(2)"):
        expect(person(selector)).to_be_in_viewport(ratio=0.9)
    expect(person("#keep-solving")).to_be_hidden()

    person("#face-down").check()
    person.reload("result")
    person.sees("to keep your results")
    person.sees("an employee")
    expect(person("#face-down, #keep-solving").filter(visible=True)).to_have_count(0)

    person.duel_with(person.friend, "clerk").guess("lucky")
    person.friend.guess(person.code, "plumb")
    expect(main_action(person)).to_have_text("Keep solving")
    assert not holds(person, "clerk|employee")
    person.page.keyboard.press("Tab")
    person.button("Turn it over").press("Enter")
    expect(person("#announcer")).to_contain_text("The word was CLERK.")
    expect(person("#headline")).to_be_focused()
    person.reload("result")
    expect(person("#their-secret .tile")).to_have_text(list("clerk"))
    expect(person("#review")).to_have_text("Review")
    expect(person("#keep-solving")).to_be_hidden()


def test_solving_on_with_the_word_face_down(duel):
    person = duel(script=WITH_FACE_DOWN)
    friend, code = person.friend, person.code
    person.guess("crane")
    person.highlight("vw")
    friend.guess(code, "plumb")
    expect(person("#review")).to_have_text("Review (shows the word)")
    assert not holds(person, "clerk|employee")

    person.click("Keep solving")
    person.is_told("Guess 2 · Second try")
    expect(person("#my-guesses li")).to_have_text(["crane3"])
    assert person.marks(".key:is([data-key=v], [data-key=w])") == ["noted", "noted"]
    person.highlight("v")
    person.follow("Back to the original game")
    expect(main_action(person)).to_have_text("Back to solving")
    assert not holds(person, "clerk|employee")
    main_action(person).click()
    person.is_on("play")
    assert person.marks(".key:is([data-key=v], [data-key=w])") == ["noted", ""]
    person.guess("clerk")
    person.sees("You got there in the end.")
    expect(person("#rematch")).to_be_hidden()
    kept = person.page.evaluate("Object.entries(localStorage)")
    assert not [key for key, value in kept if "practice" in key and person.code in value]

    friend.do(code, "rematch")
    main_action(person).click()
    expect(main_action(person)).to_have_text("Accept the rematch")
    expect(person("#their-secret .tile")).to_have_text(list("clerk"))


def test_the_profile_does_not_turn_a_word_over_but_the_review_does(visit):
    person = visit(script=WITH_FACE_DOWN)
    person.start_level(2)
    person.enter("plumb")
    person.is_on("play")
    person.click("Leave the game")
    person("#leave-confirm").click()
    person.is_on("result")
    person.page.goto("/profile", wait_until="networkidle")
    person.follow(re.compile("Computer, level 2"))
    expect(person("#their-secret")).to_have_text("Face down")

    code = person.code
    person.page.goto(f"/g/{code}/review")
    person.follow("Back to the game")
    person.is_on("result")
    expect(person("#their-secret .tile.back")).to_have_count(0)
    expect(person("#keep-solving")).to_be_hidden()


def test_on_a_shared_device_it_is_the_winners_word_that_is_face_down(visit):
    person = visit(script=WITH_FACE_DOWN)
    person.start_pass_and_play("quilt", "fjord")
    words = {"Player 1": "quilt", "Player 2": "fjord"}
    hidden = words.pop(person("#my-name").text_content())
    ((loser, found),) = words.items()
    person.guess("abbey")
    person.pass_on()
    person.guess("abbey")
    person.highlight("z")
    person.pass_on()
    person.highlight("x")
    person.guess(found)
    expect(main_action(person)).to_have_text(f"Keep solving as {loser}")
    assert holds(person, found)
    assert not holds(person, hidden)
    main_action(person).click()
    person.is_told("Guess 2 · Second try")
    assert person.marks(".key:is([data-key=z], [data-key=x])") == ["noted", ""]
    person.guess(hidden)
    person.is_told("Found it in 2 guesses!")


def test_sharing_with_whatever_the_browser_has(duel, server):
    person = duel(permissions=["clipboard-read", "clipboard-write"])
    run = person.page.evaluate
    person.play("crane")
    person.guess("clerk")
    link = server.url + person.page.request.get(f"/api/games/{person.code}").json()["share"]["path"]
    text = f"The Word Game: Online duel\nWon in 2 guesses\n3{KEYCAP}🏆\n{link}"

    run("""() => { navigator.share = async ({ text }) => {
        window.shared = [text, navigator.userActivation.isActive];
        throw new DOMException("", "AbortError");
    } }""")
    run("navigator.clipboard.writeText('untouched')")
    person.click("Share")
    assert person.page.wait_for_function("() => window.shared").json_value() == [text, True]
    assert run("navigator.clipboard.readText()") == "untouched"

    run("navigator.share = undefined")
    run("void Object.defineProperty(navigator, 'clipboard', { configurable: true })")
    person.click("Share")
    expect(person("#copy-text")).to_be_focused()
    assert (
        person("#copy-text").evaluate("f => f.value.slice(f.selectionStart, f.selectionEnd)")
        == text
    )
    expect(person("#toast")).to_be_empty()
    person.page.keyboard.press("Escape")

    run("delete navigator.clipboard")
    person.click("Share")
    person.sees("Copied")
    assert run("navigator.clipboard.readText()") == text


def test_games_with_a_par_have_their_own_words_and_records(visit, server):
    person = visit(permissions=["clipboard-read", "clipboard-write"])
    person.page.goto("/")
    helped, alone = (post(person, "games", mode="solo", rules="counts")["code"] for _ in range(2))
    even = post(person, "games", mode="computer", par="auto")["code"]
    server.shell(
        f"games = Game.objects.filter(code__in={[helped, alone, even]}); games.update(par=9);"
        "Seat.objects.filter(game__in=games, index=1).update(secret='clerk')"
    )
    person.page.goto(f"/g/{helped}")
    person.is_told("Guess 1")
    post(person, f"games/{helped}/commands", type="hint")
    person.reload()
    person.is_told("Guess 1 · With hints")
    person.guess("clerk")
    person.sees("Win without hints to set a best score.")
    person.click("Share")
    person.sees("Copied")
    shared = person.page.evaluate("navigator.clipboard.readText()")
    assert shared.splitlines()[1] == "Solved in 1 guess, 8 under par, assisted"

    person.page.goto(f"/g/{alone}")
    person.guess("crane")
    person.guess("clerk")
    person.is_told("Brilliant! You found it!")
    person.sees("Found in 2 guesses, 7 under par.")
    person.sees("Solo games: Solved 2 of 2 (1 with hints) · under par: 1 · best 2")

    person.page.goto(f"/g/{even}")
    person.is_on("choose")
    person.enter("xylyl")
    person.is_told("Your turn")
    person.guess("clerk")
    person.sees("Next time it will be sharper, at par 8.")
    person.sees("Even matches: Won 1 · lost 0 · best 1")
    person.start("Play the computer")
    expect(person("[data-practice=even]")).to_have_text("Won 1 · lost 0 · best 1")
