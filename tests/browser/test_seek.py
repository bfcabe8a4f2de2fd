import re

import pytest
from playwright.sync_api import expect

from tests.support.accounts import delete_profile
from tests.support.browser.person import QUICK_MATCH, in_turn_order
from tests.support.browser.pushing import subscriber
from tests.support.players import Match, RemotePlayer

ALONE = "Nobody else is looking just now."
IDLE = "Play a real person"
STOPPED = "Your search for an opponent has stopped."
PRACTISE = "Practise against the computer"
ROOM = re.compile(r"/g/\w+$")
NO_SOCKETS = "window.WebSocket = function () { throw Error('blocked') }"
SKIP_THE_WAIT = """() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 10_000;
}"""
COUNT_NOTES = """window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {}"""


@pytest.fixture
def stranger(server):
    player = RemotePlayer(server.url)
    yield player
    player.post("/api/seek/cancel", {})


def seeks(person):
    person.page.goto("/")
    person.pick(QUICK_MATCH)
    return person


def status_of(person):
    return person.page.request.get("/api/seek").json()["status"]


def pairs(stranger):
    """With whoever is waiting, once their page has asked."""
    for _ in range(200):
        if code := stranger.post("/api/seek", {}).json().get("code"):
            return code
    raise AssertionError("Nobody was waiting")


def plays_it_out(person, stranger):
    seeks(person).sees(ALONE)
    code = pairs(stranger)
    person.is_on("choose")
    person.enter("clerk")
    stranger.lock(code, "clerk")
    person.is_on("play")
    if starts := stranger.view(code)["your_turn"]:
        stranger.guess(code, "clerk")
    person.guess("clerk")
    if not starts:
        stranger.guess(code, "clerk")
    return code


def test_two_browsers_meet_play_and_are_offered_another(visit):
    one, other = visit(script=COUNT_NOTES), visit(script=NO_SOCKETS)
    seeks(one).sees(ALONE)
    one.page.get_by_label("Play a sound if").check()
    one.set_hidden(True)
    other.page.goto("/quick")
    other.page.get_by_label("Colour clues").check()
    seeks(other)
    other.sees("1 person is waiting to play with count clues.")
    one.sees("1 person is waiting to play with colour clues.")
    other.click("Switch to count clues")
    other.is_on("choose")

    expect(one.page).to_have_title(re.compile("^● Opponent found"))
    one.page.wait_for_function("() => notes > 0")
    one.set_hidden(False)
    one.is_on("choose")
    assert one.code == other.code
    one.page.go_back()
    expect(one("#next-up")).to_contain_text("Quick match with")
    one.page.go_forward()

    for person in (one, other):
        person.is_on("choose")
        person.enter("clerk")
    for person in in_turn_order(one, other):
        person.guess("clerk")
    one.click("Rematch")
    one.is_on("choose")
    one.enter("plumb")
    one.is_on("wait")
    rematch = one.code
    one.click("New opponent")
    one.sees(ALONE)
    assert one.page.request.get(f"/api/games/{rematch}").json()["status"] == "cancelled"
    one.click("Cancel")
    one.page.wait_for_url("/")
    other.click("New opponent")
    other.sees(ALONE)
    other.click("Cancel")
    other.page.wait_for_url("/")
    assert (status_of(one), status_of(other)) == ("idle", "idle")


def test_a_switch_of_language_reaches_every_tab_and_lasts_until_the_search_ends(visit, stranger):
    person = visit()
    seeks(person).sees(ALONE)
    first, person.page = person.page, person.context.new_page()
    person.page.goto("/quick")
    stranger.post("/api/seek", {"language": "fr", "days": 3})
    person.page.evaluate(SKIP_THE_WAIT)
    person.sees("A slow game is waiting in French.")
    person.click("Switch to French")
    person.sees("Someone has left a slow game open")
    expect(first.get_by_label("Language of the words")).to_have_value("fr")
    first.close()

    stranger.post("/api/seek", {"language": "es", "rules": "colours"})
    person.sees("1 person is waiting to play in Spanish.")
    person.click("Switch to Spanish with colour clues")
    person.is_on("choose")
    assert stranger.do(person.code, "cancel")["language"] == "es"
    stranger.post("/api/seek/cancel", {})
    person.click("New opponent")
    person.sees(ALONE)
    expect(person.page.get_by_label("Language of the words")).to_have_value("es")
    person.page.goto("/")
    expect(person(".seek-stopped a")).to_have_attribute("href", "/quick?rules=colours&language=es")
    person.pick(QUICK_MATCH)
    person.sees(ALONE)
    expect(person.page.get_by_label("Language of the words")).to_have_value("en")


def test_a_seek_outlasts_a_lost_reply_a_reload_and_a_sign_in_and_ends_in_every_tab(visit):
    person = visit(script=NO_SOCKETS)
    person.page.route("**/api/seek", lambda route: (route.fetch(), route.abort()), times=1)
    seeks(person).sees("Reconnecting")
    person.page.evaluate("dispatchEvent(new Event('online'))")
    person.sees(ALONE)
    person.page.reload()
    person.sees(ALONE)
    person.page.get_by_text("How a quick match works").click()
    person.follow("Sign in to earn a rating")
    person.sees("has stopped")  # Or that request could cross the sign-up, and be told to wait.
    person.page.goto(person.page.url.replace("login", "signup"))
    person.sign_up()
    person.sees(ALONE)
    person.page.get_by_text("How a quick match works").click()
    person.sees("if your opponent has an account too")

    first_tab, person.page = person.page, person.context.new_page()
    person.page.goto("/quick")
    person.sees(ALONE)
    # The first tab's renewal reaches the server after the second's cancellation.
    held = []
    first_tab.route("**/api/seek", lambda route: held.append(route), times=1)
    while not held:
        first_tab.wait_for_timeout(100)
    person.click("Cancel")
    expect(first_tab.get_by_text(IDLE)).to_be_visible()
    person.page.wait_for_url("/")
    with first_tab.expect_response("**/api/seek/cancel*"):
        held[0].continue_()
    first_tab.reload()
    expect(first_tab.get_by_text(IDLE)).to_be_visible()
    assert status_of(person) == "idle"


def test_an_earned_wait_is_counted_down_and_then_the_search_starts(visit):
    person = visit()
    waits = [1, 90]

    def refuse(route):
        error = {"code": "must_wait", "message": "Wait.", "retry_after": waits.pop()}
        route.fulfill(status=429, json={"error": error})

    person.page.route(
        "**/api/seek", lambda r: refuse(r) if waits and r.request.post_data else r.fallback()
    )
    seeks(person).sees("which kept others waiting")
    expect(person.page.get_by_text("You keep your place")).to_be_hidden()
    expect(person("#seek-time")).to_have_text(re.compile(r"1:[123]\d"))
    person.page.reload()
    person.sees(ALONE)
    assert waits == []
    person.click("Cancel")
    person.page.wait_for_url("/")


def test_practice_keeps_the_place_and_gives_way_without_spilling_a_word(visit, stranger):
    person = visit(size=(360, 640))
    seeks(person).sees(ALONE)
    person.click(PRACTISE)
    person.is_on("choose")
    person.enter("plumb")
    person.click("Leave the game")
    person("#leave-confirm").click()
    first = person.page.url
    person.click("Play again")
    person.page.wait_for_url(lambda url: url != first)
    person.is_on("choose")
    person.enter("plumb")
    person.sees("Looking for a person")
    expect(person("#their-name")).to_have_text("Computer")
    assert person(".masthead").bounding_box()["height"] == 40

    person.type("cra")
    code = pairs(stranger)
    person.sees("Opponent found")
    person.type("ne\n")
    person.page.keyboard.press("Escape")
    person.page.wait_for_url(f"/g/{code}")
    person.is_on("choose")
    person.has_draft("")
    assert not stranger.view(code)["opponent"]["locked"]

    # Back leads through the practice, as it was left, and then to the waiting page.
    stranger.do(code, "cancel")
    person.click("Stay here")
    person.page.go_back()
    person.is_on("play")
    person.has_draft("cra")
    expect(person("#seeking")).to_have_count(0)
    person.page.go_back()
    person.page.wait_for_url(ROOM)
    person.page.go_back()
    person.sees(IDLE)
    assert status_of(person) == "idle"


def test_new_opponent_gives_way_to_a_rematch_that_has_just_begun(visit, stranger):
    person = visit(script=NO_SOCKETS)
    plays_it_out(person, stranger)
    person.click("Rematch")
    person.is_on("choose")
    person.enter("plumb")
    person.is_on("wait")
    rematch = person.code

    def lock_first(route):
        stranger.lock(rematch, "clerk")
        route.continue_()

    person.page.route("**/commands", lock_first, times=1)
    person.click("New opponent")
    person.sees("They just locked, so the rematch is on.")
    person.is_on("play")
    assert stranger.view(rematch)["status"] == "playing"


def test_someone_who_is_let_down_goes_back_to_the_queue_and_can_stop_in_practice(visit, stranger):
    person = visit()
    seeks(person).sees(ALONE)
    code = pairs(stranger)
    person.is_on("choose")
    stranger.do(code, "cancel")
    person.sees("called it off")
    person.sees("Taking you back to the front of the queue")
    person.sees("Your opponent called the game off.")
    person.sees(ALONE)
    person.click(PRACTISE)
    person.click("Stop looking for a person")
    person.sees("No longer looking for a person.")
    person.reload("choose")
    expect(person("#seeking")).to_have_count(0)
    assert status_of(person) == "idle"


def test_a_match_that_falls_through_leads_to_the_queue_but_not_on_a_later_look(visit, stranger):
    person = visit()
    seeks(person).sees(ALONE)
    pairs(stranger)
    person.is_on("choose")
    delete_profile(stranger)
    person.sees("Taking you back to the front of the queue")
    person.reload("result")
    expect(person("#requeue")).to_be_hidden()


def test_a_suspension_before_the_match_begins_is_explained(visit, server, stranger):
    person = visit()
    seeks(person).sees(ALONE)
    code = pairs(stranger)
    person.is_on("choose")
    stranger.do(code, "report", reason="Unkind")
    server.shell(
        "from chat.moderation import Action, decide;"
        "judge = User.objects.get_or_create(username='judge')[0];"
        f"decide(Report.objects.get(room_code='{code}'), judge, Action.SUSPEND, 'Rude.')"
    )
    person.reload("result")
    person.sees("A moderator has suspended you")


def test_the_search_stops_when_its_player_has_gone(visit):
    person = visit()
    seeks(person).sees(ALONE)
    person.context.clear_cookies(name="sessionid")
    person.page.evaluate("dispatchEvent(new Event('online'))")
    person.sees("signed out, so the search has stopped")


def test_the_search_pauses_for_a_timed_game_in_another_tab(visit, server, stranger):
    person, friend = visit(), RemotePlayer(server.url)
    stranger.post("/api/players", {})
    person.take_over(stranger)
    seeks(person).sees(ALONE)
    game = Match(stranger, friend, clock="brisk")
    person.sees("You are in a timed game.")
    with person.context.expect_page() as opened:
        person.follow("Go to your game")
    opened.value.wait_for_url(f"**/g/{game.code}")
    expect(person.button(PRACTISE)).to_be_hidden()
    friend.do(game.code, "leave")
    person.sees(ALONE)


def test_a_stranger_who_turns_a_rematch_down_is_offered_again_only_by_name(visit, stranger):
    person = visit()
    code = plays_it_out(person, stranger)
    name = stranger.me()["name"]
    person.click("Rematch")
    person.is_on("choose")
    stranger.post("/api/seek", {})
    person.is_told("No rematch")
    person.sees(f"{name} has gone to find a new opponent.")
    person.click("New opponent")
    person.sees(f"Only {name} is looking")
    person.page.reload()
    person.click(f"Play {name} again")
    person.is_on("choose")
    assert stranger.post("/api/seek", {}).json()["code"] == person.code != code


def test_the_search_goes_on_through_a_review_and_says_when_it_has_stopped(visit, stranger):
    person = visit(script=NO_SOCKETS)
    seeks(person).sees(ALONE)
    person.click(PRACTISE)
    person.is_on("choose")
    person.click("Cancel the game")
    person("#leave-confirm").click()
    person.sees(STOPPED)
    assert stranger.get("/api/seek").json()["others"] == 0

    person.follow("Look again")
    person.sees(ALONE)
    person.click(PRACTISE)
    person.is_on("choose")
    person.enter("xylyl")
    person.guess("aalii")
    person.click("Leave the game")
    person("#leave-confirm").click()
    for link in ("Review", "Back to the game", "Review"):
        before = person.page.url
        person.follow(link)
        person.page.wait_for_url(lambda url, before=before: url != before)
        person.sees("Looking for a person")
    code = pairs(stranger)
    person.page.wait_for_url(f"/g/{code}")
    person.is_on("choose")
    expect(person.page.get_by_text(STOPPED)).to_have_count(0)


def test_leaving_one_of_two_waiting_pages_stops_nothing(visit):
    person = visit()
    seeks(person).sees(ALONE)
    person.page = person.context.new_page()
    person.page.goto("/quick")
    person.sees(ALONE)
    person.page.goto("/")
    person.page.wait_for_function("() => !sessionStorage['wordgame:seeking']")
    expect(person(".seek-stopped, link[href$='seek.css']")).to_have_count(0)


def test_a_slow_game_is_left_after_a_short_wait_and_offered_to_the_next_person(visit, push_service):
    device = push_service.device()
    one, other = subscriber(visit, device), visit()
    seeks(one).sees(ALONE)
    with one.page.expect_response("**/api/seek"):
        one.page.get_by_label("Colour clues").check()
    one.sees(ALONE)
    one.page.evaluate(SKIP_THE_WAIT)
    one.click("Leave a slow game open")
    one.sees("Your slow game is open")
    device.site_key = one.page.request.get("/api/push").json()["key"]
    one.click("Alert me")
    one.sees("This device will get an alert.")
    assert "days" not in one.page.request.get("/api/seek").json()
    one.click("Cancel")
    one.sees("Open to anyone")

    seeks(other).sees("It has colour clues")
    other.click("Play the slow game")
    other.is_on("choose")
    other.sees(re.compile(r"You have \d+ (hours|days) to choose"))
    assert other.page.request.get("/api/seek").json()["days"] == 3
    expect(one("#next-up")).to_contain_text("Slow game with")
    assert device.wait_for(1)["url"] == f"/g/{other.code}"
    expect(one.button("Withdraw")).to_have_count(0)


def test_whoever_is_too_late_for_a_slow_game_is_told_and_goes_on_looking(visit, server, stranger):
    person = visit()
    stranger.post("/api/seek", {"days": 3})
    seeks(person).sees("Someone has left a slow game open")

    def lose_it_first(route):
        RemotePlayer(server.url).post("/api/seek", {"days": 3})
        route.continue_()

    person.page.route("**/api/seek", lose_it_first, times=1)
    person.click("Play the slow game")
    person.sees("just been taken")
    person.sees("Looking for an opponent")
    person.click("Leave a slow game open")
    person.sees("Your slow game is open")
    person.click("Cancel")
    expect(person("#open-games")).to_be_visible()  # The page that is leaving has a Withdraw too.
    person.click("Withdraw")
    expect(person("#open-games")).to_be_hidden()
    assert status_of(person) == "idle"
