from tests.support.browser.boards import open_as
from tests.support.browser.duels import member, quick_matches, set_deadline
from tests.support.players import MISSES, Match


def rated_duel(visit, server):
    person, host, friend = visit(), member(server, "wordsmith"), member(server)
    options = {"rated": True, "clock": "relaxed"}
    code = host.create(**options)["code"]
    person.page.goto(f"/g/{code}")
    person.is_on("sign-in")
    yield "rated-invite-for-a-guest", person
    open_as(person, friend, code, "choose")
    yield "rated-invite", person
    host.lock(code, "clerk")
    open_as(person, host, code, "wait")
    yield "rated-waiting-room", person
    person.click("How to play")
    yield "help-with-options", person

    match = Match(host, friend, ("clerk", "clerk"), **options)
    for word in MISSES[:12]:
        match.first.guess(match.code, word)
        match.second.guess(match.code, word)
    match.finish()
    set_deadline(server, match.code, 59)
    open_as(person, match.second, match.code)
    person.sees("Last guess")
    yield "last-guess-low-on-time", person
    match.second.guess(match.code, "clerk")
    person.is_on("result")
    yield "rated-draw", person


def quick_match(visit, server):
    person, me, stranger = visit(), member(server), member(server, "wordsmith")
    (code,) = quick_matches(server, me, stranger, rated=True)
    open_as(person, me, code, "choose")
    yield "quick-match-choose", person
    person.enter("plumb")
    person.is_on("wait")
    yield "quick-match-wait", person


TOURS = [rated_duel, quick_match]
