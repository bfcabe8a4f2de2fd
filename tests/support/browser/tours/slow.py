from tests.support.browser.boards import open_as
from tests.support.browser.drawn import open_drawn
from tests.support.browser.duels import member, slow_game
from tests.support.browser.pushing import AN_IPHONE_TAB
from tests.support.players import RemotePlayer


def slow_games(visit, server):
    person = visit(script=AN_IPHONE_TAB)
    me, rival, aunt = member(server), member(server, "wordsmith"), RemotePlayer(server.url)
    aunt.post("/api/me/name", {"name": "Aunt May"})
    for friend in (rival, aunt):
        friend.do(slow_game(me, friend, turn=me), "leave")
    first, _ = slow_game(me, aunt, turn=me, days=1), slow_game(me, rival, turn=me, days=7)
    slow_game(me, aunt, turn=aunt)
    asked = rival.create(opponent=me.me()["name"], days=3)["code"]
    person.take_over(me)
    person.page.goto("/")
    yield "inbox", person
    open_as(person, me, asked, "choose")
    yield "challenged", person
    open_as(person, me, first)
    person.guess("crane")
    person.sees("2 other games wait")
    yield "slow-next-game", person
    person.page.goto("/alerts")
    yield "alerts", person
    open_drawn(person, server, "alerts/unsubscribe.html", is_mailed=True)
    yield "unsubscribe", person
    code = aunt.create(days=3)["code"]
    aunt.lock(code, "plumb")
    open_as(person, aunt, code, "wait")
    person.click("Alert me when they join")
    yield "slow-invite-on-an-iphone", person
    person.page.goto("/challenge")
    person("main summary").click()
    yield "challenge-by-name", person
    person.page.goto("/profile/name")
    yield "guest-name", person
    person.page.goto("/offline")
    yield "offline", person


TOURS = [slow_games]
