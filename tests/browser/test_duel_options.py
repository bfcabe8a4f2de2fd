"""Equal turns, common secrets, ratings and quick matches, on the game's page."""

import re

from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.duels import member, quick_matches, set_deadline
from tests.support.players import Match, RemotePlayer

CLIPBOARD = ["clipboard-read", "clipboard-write"]
RARE = "Few people know this word"


def cost_of_leaving(person, button="Leave the game"):
    person.page.locator("#leave").click()
    expect(person("#leave-confirm")).to_have_text(button)
    cost = person("#leave-text").text_content()
    person.click("Stay")
    return cost


def shared_lines(person):
    person.click("Share")
    person.sees("Copied")
    return person.page.evaluate("navigator.clipboard.readText()").splitlines()[1:3]


def test_a_last_guess_from_both_sides(visit, server):
    person = visit(permissions=CLIPBOARD)
    pair = RemotePlayer(server.url), RemotePlayer(server.url)
    match = Match(*pair, ("clerk", "clerk"), equal_turns=True)
    open_as(person, match.first, match.code)
    person.guess("clerk")
    person.is_told("Found it in 1 guess!")
    expect(person("#announcer")).to_have_text(
        "CLERK. Found it in 1 guess! They have one last guess, to draw."
    )
    assert "leaving now counts as your loss" in cost_of_leaving(person)
    match.second.do(match.code, "leave")
    person.is_told("You win in 1 guess!")
    person.sees("left the game")

    match = Match(*pair, ("clerk", "clerk"), equal_turns=True)
    open_as(person, match.second, match.code)
    person("#leave").click()
    person.sees("wins by forfeit")
    match.finish()
    person.sees("You give up your last guess")
    person.click("Stay")
    person.is_told("Your last guess")
    person.guess("clerk")
    person.is_told("It’s a draw!")
    person.sees("You each found the word in 1 guess.")
    assert person.marks("#their-secret .tile") == ["placed"] * 5
    expect(person("#keep-solving, #face-down-offer").filter(visible=True)).to_have_count(0)
    assert shared_lines(person) == ["Drew in 1 guess each", "🤝"]


def test_a_shared_device_asks_each_player_about_a_rare_word_and_can_draw(visit, server):
    person, owner = visit(), RemotePlayer(server.url)
    open_as(person, owner, owner.create("local", equal_turns=True)["code"], "choose")
    person.page.clock.install()
    person.page.clock.pause_at(person.page.evaluate("Date.now() / 1000 + 60"))
    for _player in range(2):
        person.enter("kudzu")
        person.sees(RARE)
        for _tap in range(4):
            person.enter("")
            person.page.clock.run_for(300)
        person.is_on("choose")
        assert "kudzu" not in person.page.content().lower()
        person.page.clock.run_for(6000)
        person.sees(RARE)
        person.enter("")
        person.is_on("cover")
        person.page.clock.run_for(1000)
        person.uncover()
        expect(person("#toast")).to_be_empty()
    person.page.clock.resume()

    starter = person("#my-name").text_content()
    other = person("#their-name").text_content()
    person.guess("kudzu")
    person.sees(f"{other} has one last guess")
    person("#pass").click()
    person.sees(f"{starter} has found the word.")
    person.uncover()
    person.is_told(f"{other}, your last guess")
    person.guess("kudzu")
    person.is_told("It’s a draw!")


def test_a_draw_with_the_computer_is_no_loss(visit, server):
    person, player = visit(), RemotePlayer(server.url)
    code = player.create("computer", level=2, equal_turns=True)["code"]
    player.lock(code, "plumb")
    server.shell(
        f"from django.utils.timezone import now; Game.objects.filter(code='{code}')"
        ".update(status='finished', end_reason='draw', ended_at=now())"
    )
    open_as(person, player, code, "result")
    person.sees("won 0 · drawn 1 · lost 0")


def test_a_guest_signs_up_for_a_rated_game_and_sees_what_it_changes(visit, server):
    person, host = visit(), member(server)
    code = host.create(rated=True)["code"]
    host.lock(code, "clerk")
    person.page.goto(f"/g/{code}")
    person.sees("so you need an account")
    expect(person("#dock")).to_be_hidden()
    person.follow("Sign up")
    person.sign_up()
    person.is_on("choose")
    terms = ["Equal turns", "Common secrets", "Rated"]
    expect(person(".choose .terms li")).to_contain_text(terms)
    expect(person(".choose .rating b")).to_have_text(["1500?, provisional"] * 2)

    person.enter("kudzu")
    expect(person("#toast")).to_contain_text("Pick one for me")
    person.has_draft("kudzu")
    person.click("Clear")
    person.enter("plumb")
    person.is_on("play")
    assert "only once you have each guessed" in cost_of_leaving(person)
    if starts := host.view(code)["your_turn"]:
        host.guess(code, "moist")
    person.guess("crane")
    if not starts:
        host.guess(code, "moist")
    expect(person("#their-guesses li")).to_have_count(1)
    assert "your rating will fall" in cost_of_leaving(person)
    host.do(code, "leave")
    expect(person("#result .rating")).to_contain_text(["+162", "−162"])
    person.sees("? means provisional")
    expect(person("#announcer")).to_contain_text("Your rating is 1662, up 162.")

    person.click("Rematch")
    person.is_on("choose")
    expect(person(".choose .terms li")).to_contain_text(terms)
    person.enter("plumb")
    person.is_on("wait")
    host.lock(person.code, "clerk")
    ended = host.do(person.code, "leave")
    expect(person("#result .ratings")).to_contain_text(ended["rating"]["uncounted"])
    expect(person("#result .change")).to_have_count(0)
    person.click("How to play")
    person.sees("Your rating is safe this time")
    expect(person.page.get_by_text("The result changes your ratings")).to_be_hidden()


def test_a_quick_match_counts_down_and_says_who_called_it_off(visit, server):
    person = visit(size=(1280, 800))
    me, stranger = RemotePlayer(server.url), RemotePlayer(server.url)
    missed, left = quick_matches(server, me, stranger, count=2)
    name = stranger.me()["name"]
    open_as(person, me, left, "choose")
    person.sees(f"You are playing {name}")
    detail = person("#detail")
    expect(detail).to_have_text(re.compile(r"You have 0:\d\d to lock a word."))
    expect(detail).not_to_have_text(detail.text_content())
    assert "more than once in a day" in cost_of_leaving(person, "Cancel the game")
    person.context.set_offline(True)
    person.enter("plumb")
    person.sees("Your word is not sent yet.")
    person.context.set_offline(False)
    person.is_told("Waiting to start")
    expect(detail).to_contain_text("They have 0:")
    expect(person("#invite")).to_be_hidden()
    stranger.do(left, "cancel")
    expect(detail).to_have_text(f"{name} called it off.")
    person.click("Stay here")

    stranger.lock(missed, "clerk")
    set_deadline(server, missed, -5)
    open_as(person, me, missed, "result")
    expect(detail).to_have_text("You did not lock a word in time.")
    expect(person("#result-note")).to_contain_text("more than once in a day")
    expect(person("#chat")).to_be_hidden()
