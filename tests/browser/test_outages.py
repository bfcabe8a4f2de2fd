"""What a page says and does while the game cannot be reached, and afterwards."""

from playwright.sync_api import expect

from tests.support.browser.boards import open_as, open_practice
from tests.support.players import Match, RemotePlayer
from tests.support.server import Server


def test_a_stopped_server_stops_the_clock_and_the_offline_page_says_so(visit, tmp_path):
    with Server(tmp_path) as server:
        match = Match(RemotePlayer(server.url), RemotePlayer(server.url), clock={"seconds": 600})
        match.host.view(match.code)
        person = open_as(visit(server.url, service_workers="allow"), match.first, match.code)
        person.page.evaluate(
            "navigator.serviceWorker.register('/service-worker.js').then(() => {})"
        )
        person.page.wait_for_function("() => navigator.serviceWorker.controller")
        person.page.clock.install()
        person.reload()
        person.sees("Live")
        # An answer that came after the server's goodbye would be taken for a sign of life.
        person.page.wait_for_load_state("networkidle")

        server.process.terminate()
        server.process.wait()
        person.sees("The game is down. You will get this time back.")
        stopped = person("#my-clock").text_content()
        person.page.clock.fast_forward("11:00")
        person.type("a")
        expect(person("#my-clock")).to_have_text(stopped)
        person.is_told("Your turn")

        person.page.reload()
        person.sees("any clock or deadline gets this time back")
        expect(person("#offline")).to_be_hidden()
        person.context.set_offline(True)
        person.sees("You are offline")
        person.context.set_offline(False)
        server.start()
        person.is_on("play")


def test_after_a_crash_a_clock_waits_for_its_player_and_the_other_is_told(visit, tmp_path):
    with Server(tmp_path) as server:
        match = Match(RemotePlayer(server.url), RemotePlayer(server.url), clock={"seconds": 600})
        mover, waiter = (
            open_as(visit(server.url), player, match.code) for player in (match.first, match.second)
        )
        for person in (mover, waiter):
            person.sees("Live")
        theirs = waiter("#their-clock")
        expect(theirs).to_have_attribute("data-running", "")

        server.kill()
        mover.page.goto("about:blank")
        server.start()
        waiter.sees("Their clock waits while they reconnect.")
        expect(theirs).not_to_have_attribute("data-running", "")

        mover.page.goto(f"/g/{match.code}")
        expect(theirs).to_have_attribute("data-running", "")
        expect(waiter.page.get_by_text("Their clock waits")).to_have_count(0)


def test_silence_promises_nothing_and_a_complaint_goes_when_it_ends(visit, server, relay):
    match = Match(RemotePlayer(server.url), RemotePlayer(server.url), clock={"seconds": 600})
    match.host.view(match.code)
    person = open_as(visit(relay.url), match.first, match.code)
    person.sees("Live")
    relay.cut()
    person.sees("If it is down, you will get this time back.")
    relay.restore()
    match.first.do(match.code, "leave")
    person.is_on("result")

    person.context.set_offline(True)
    person.click("Rematch")
    expect(person("#result-error")).to_contain_text("Cannot reach the game")
    person.context.set_offline(False)
    expect(person("#result-error")).to_be_empty()


def test_words_entered_offline_are_sent_in_practice_and_on_an_invite(visit, server):
    person = visit()
    open_practice(person, mode="solo", rules="counts")
    person.context.set_offline(True)
    person.enter("xylyl")
    person.sees("Your guess is not sent yet")
    person.sees("Offline")
    person.context.set_offline(False)
    expect(person("#my-guesses li")).to_contain_text(["xylyl"])
    expect(person(".notice, #connection span")).to_have_count(0)

    person.page.goto(f"/g/{RemotePlayer(server.url).create()['code']}")
    person.is_on("choose")
    person.context.set_offline(True)
    person.enter("plumb")
    person.sees("Not sent yet")
    person.context.set_offline(False)
    person.sees("Your word is PLUMB.")


def test_half_a_word_or_a_guess_ahead_of_its_turn_is_tried_only_once(visit, server, relay):
    match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
    for player, typed in ((match.second, "crane"), (match.first, "cra")):
        person, sent = open_as(visit(relay.url), player, match.code), []
        person.sees("Live")
        person.page.on("request", lambda request, sent=sent: sent.append(request.url))
        relay.cut()
        expect(person.page.get_by_text("Live", exact=True)).to_have_count(0)
        person.enter(typed)
        person.sees("Cannot reach the game")
        assert sum(url.endswith("/commands") for url in sent) == 1
        relay.restore()
