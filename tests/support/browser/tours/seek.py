from tests.support.browser.person import QUICK_MATCH
from tests.support.players import Match, RemotePlayer


def seeking(visit, server):
    person, stranger = visit(), RemotePlayer(server.url)
    person.page.goto("/quick")
    person.sees("Play a real person")
    yield "seek-idle", person
    person.page.goto("/")
    person.pick(QUICK_MATCH)
    stranger.post("/api/seek", {"rules": "colours"})
    person.sees("waiting to play with colour clues")
    third = RemotePlayer(server.url)
    third.post("/api/seek", {"rules": "colours", "language": "pt"})
    person.sees("1 person is waiting to play in Portuguese.")
    yield "seek-waiting", person
    third.post("/api/seek/cancel", {})
    person.click("Practise against the computer")
    person.is_on("choose")
    person.enter("plumb")
    person.sees("Looking for a person")
    yield "seek-practice", person
    # Hidden, so that the page waits to be looked at.
    person.set_hidden(True)
    code = stranger.post("/api/seek", {"rules": "counts"}).json()["code"]
    person.sees("Opponent found")
    stranger.do(code, "cancel")
    yield "seek-found", person
    # So that the next page stays to be audited.
    person.context.add_init_script("HTMLFormElement.prototype.requestSubmit = () => {}")
    person.follow("Go to your match")
    person.sees("back to the front of the queue")
    yield "seek-called-off", person
    person.click("New opponent")
    person.sees("Nobody else is looking")
    yield "seek-again", person
    stranger.post("/api/seek", {})
    person.sees("you have just met")
    yield "seek-just-met", person
    stranger.post("/api/seek/cancel", {})
    person.page.goto("/")
    person.sees("Your search for an opponent has stopped")
    yield "seek-stopped", person


def busy(visit, server):
    person, player, friend = visit(), RemotePlayer(server.url), RemotePlayer(server.url)
    Match(player, friend, clock="brisk")
    person.take_over(player)
    person.page.goto("/")
    person.pick(QUICK_MATCH)
    person.sees("Your search is paused")
    yield "seek-busy", person
    person.click("Cancel")
    person.page.wait_for_url("/")


def earned_wait(visit, server):
    person = visit()
    error = {"code": "must_wait", "message": "Wait.", "retry_after": 120}
    person.page.route("**/api/seek", lambda route: route.fulfill(status=429, json={"error": error}))
    person.page.goto("/")
    person.pick(QUICK_MATCH)
    person.sees("The search starts in")
    yield "seek-held", person
    person.click("Practise against the computer")
    person.sees("Looking in")
    yield "seek-held-in-practice", person


def left_open(visit, server):
    person, stranger = visit(), RemotePlayer(server.url)
    person.page.goto("/quick")
    person.click("Find an opponent")
    stranger.post("/api/seek", {"days": 7, "rules": "colours"})
    person.sees("Someone has left a slow game open")
    yield "seek-slow-offered", person
    person.click("Leave a slow game open")
    stranger.post("/api/seek", {"days": 3, "language": "de"})
    person.sees("A slow game is waiting in German.")
    person.sees("Your slow game is open")
    yield "seek-slow-left", person
    person.click("Cancel")
    person.sees("Open to anyone")
    yield "home-left-open", person
    stranger.post("/api/seek", {"days": 3})
    person.page.goto("/quick")
    person.sees("Your slow game has an opponent")
    yield "seek-slow-paired", person


TOURS = [seeking, busy, earned_wait, left_open]
