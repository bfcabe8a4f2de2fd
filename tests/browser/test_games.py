"""Whole games, in real browsers against the real server."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser.person import PASS_AND_PLAY, in_turn_order, meet
from tests.support.players import MISSES


def test_two_browsers_play_to_the_end_through_a_dropped_connection(visit, relay):
    host, friend = visit(relay.url), visit(size=(1280, 800))
    first, second = meet(host, friend)
    if first is friend:
        friend.guess("vivid")
    host.guess("crane")
    host.tile(0, 2).click()
    host.type("cle")

    relay.cut()
    host.sees("No answer")
    friend.guess("banjo")
    relay.restore()
    host.is_told("Your turn")
    expect(host("#their-guesses li").last).to_have_text("banjo0")
    host.has_draft("cle")
    assert host.marks(".key[data-key=a]") == ["crossed"]
    host.sees("Live")

    host.guess("rk")
    host.has_won()
    host.sees("in just 2 guesses")
    friend.is_told(re.compile("wins$"))
    for person in (host, friend):
        for secret in ("#their-secret", "#my-secret"):
            expect(person(f"{secret} .tile")).to_have_text(list("clerk"))

    host.click("Rematch")
    friend.click("Accept the rematch")
    for person in (host, friend):
        person.is_on("choose")
        person.enter("apple")
    assert in_turn_order(host, friend) == (second, first)


def test_a_network_that_blocks_websockets(duel, relay):
    relay.blocks_websockets = True
    person = duel(relay.url)
    person.play("crane")
    person.sees("Connected")
    person.guess("clerk")
    person.has_won()


def test_against_the_computer_with_the_record_kept_once(visit, server):
    person = visit()
    code = person.start_level(1)
    person.click("Pick one for me")
    expect(person("#draft .tile").last).not_to_be_empty()
    person.page.keyboard.press("Enter")
    person.is_on("play")
    server.shell(
        f"seats = Seat.objects.filter(game__code='{code}');"
        "seats.filter(index=0).update(secret='xylyl'); seats.filter(index=1).update(secret='clerk')"
    )
    person.guess("crane")
    expect(person("#their-guesses li")).to_have_count(1)
    person.guess("clerk")
    person.has_won()
    person.reload("result")

    person.click("Play again")
    person.is_on("choose")
    person.enter("plumb")
    person.click("Leave the game")
    person("#leave-confirm").click()
    person.is_told("Computer wins")
    person.start("Play the computer")
    expect(person("[data-practice]")).to_have_text(["", "Won 1 · lost 1 · best 2", "", ""])


def test_the_computer_can_win(visit, server):
    person = visit()
    code = person.start_level(3)
    server.shell(f"Seat.objects.filter(game__code='{code}', index=1).update(secret='clerk')")
    person.enter("fuzzy")
    person.is_on("play")
    for word in MISSES:
        if person("#result").is_hidden():
            person.guess(word)
    person.is_told("Computer wins")
    expect(person("#their-guesses li").last).to_have_text("fuzzy5")


def test_pass_and_play_hides_both_secrets_until_the_end(visit):
    person = visit()

    def assert_no_secret():
        held = person.page.content() + person("#word").input_value()
        held += person.page.evaluate("JSON.stringify(localStorage)")
        assert not re.search("quilt|fjord", held, re.IGNORECASE)

    person.start(PASS_AND_PLAY)
    for secret in ("quilt", "fjord"):
        person.type(secret)
        person.has_draft("•••••")
        expect(person("#word")).to_have_value("•••••")
        person.enter("")
        person.is_on("cover")
        assert_no_secret()
        person.uncover()

    starter = person("#my-name").text_content()
    person.guess("crane")
    person.is_told(f"{starter}, your clue")
    person.settles()
    person.page.keyboard.type("\n\n")
    person.is_on("cover")
    expect(person("#my-guesses li")).to_have_count(0)
    person.uncover()
    expect(person("#my-name")).not_to_have_text(starter)
    person.reload("cover")
    person.uncover()
    person.page.go_back()
    person.uncover()
    person.guess("crane")
    person.pass_on()
    assert_no_secret()

    person.guess("fjord" if starter == "Player 1" else "quilt")
    person.is_told(f"Brilliant! {starter} wins!")
    person.sees("Player 2’s word")
    assert sorted(person("#secrets .visually-hidden").all_text_contents()) == ["fjord", "quilt"]


def test_a_refused_word_stays_in_the_draft_with_its_own_message(duel):
    person = duel()
    person.play("crane")
    for word, message in [("cra", "has 3"), ("zzzzz", "dictionary"), ("crane", "already tried")]:
        person.enter(word)
        expect(person("#toast")).to_contain_text(message)
        person.has_draft(word)
        person.click("Clear")
    person.guess("moist")
    person.type("vivid")
    person.key("enter").click()
    expect(person("#toast")).to_contain_text("not your turn")
    person.has_draft("vivid")
    person.key("backspace").click()
    person.has_draft("vivi")


def test_a_cancel_that_comes_too_late_asks_again(visit):
    host, friend = visit(), visit()
    code = host.start("Challenge a Friend")
    host.enter("plumb")
    host.click("Cancel the game")
    friend.page.goto(f"/g/{code}")
    friend.is_on("choose")
    friend.enter("clerk")
    host.is_on("play")
    host("#leave-confirm").click()
    host.sees("The game has just started")
    friend.is_on("play")
    host("#leave-confirm").click()
    friend.is_told("You win!")
    friend.sees("left the game")


def test_inviting_before_choosing(visit):
    host = visit()
    code = host.start("Challenge a Friend")
    host.click("Invite first")
    expect(host("#invite-link")).to_have_value(f"{host.url}/g/{code}")
    assert host(".qr").evaluate("image => image.naturalWidth") > 20
    host.click("Choose my word")
    host.is_on("choose")


def test_the_last_hour_has_a_warning_and_then_the_room_expires(duel, server):
    person = duel()
    person.play(MISSES[0])
    server.set_clock(datetime.now(UTC) + timedelta(hours=23, minutes=30))
    person.reload()
    person.sees("This room expires in 29 minutes")
    server.set_clock(datetime.now(UTC) + timedelta(hours=24))
    person.set_hidden(False)
    person.is_told("Game expired")
    expect(person("#their-secret .tile")).to_have_text(list("clerk"))
