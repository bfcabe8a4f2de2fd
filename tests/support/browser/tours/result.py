from tests.support.players import MISSES, RemotePlayer


def loss(visit, server):
    person = visit(script="delete Navigator.prototype.clipboard")
    person.duel_with(RemotePlayer(server.url), "clerk").play(*MISSES[:8])
    person.guess("lucky")
    person.friend.guess(person.code, "plumb")
    person.sees("keep their word face down")
    yield "first-loss", person
    link = person.friend.view(person.code)["share"]["path"]
    person("#face-down").check()
    person.duel_with(person.friend, "clerk").guess("lucky")
    person.friend.guess(person.code, "plumb")
    person.sees("Turn it over")
    yield "face-down", person
    person.click("Share")
    person.sees("cannot copy it")
    yield "copy-by-hand", person
    person.click("Close")
    person.click("Keep solving")
    person.is_on("play")
    yield "solving-on", person
    person.guess("clerk")
    person.sees("Back to the original game")
    yield "solved-after-all", person
    person.page.goto(link)
    yield "shared-result", person


TOURS = [loss]
