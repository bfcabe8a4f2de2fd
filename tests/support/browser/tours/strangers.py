from tests.support.players import RemotePlayer


def meet_a_stranger(person, server):
    person.duel_with(RemotePlayer(server.url), "clerk", clock="relaxed")
    server.shell(f"Game.objects.filter(code='{person.code}').update(strangers=True)")
    person.reload()
    return person


def strangers(visit, server):
    person = meet_a_stranger(visit(), server)
    stranger, code = person.friend, person.code
    stranger.say(code, "Good luck!")
    person("#chat-toggle").filter(has_text="1").click()
    person.sees("Quick phrases only")
    stranger.do(code, "free_text")
    person.sees("would like to type freely")
    yield "chat-offer", person
    person.click("Agree")
    person.sees("You can both type freely")
    person.say("Hello from Leeds")
    yield "chat-agreed", person
    person.click("Mute or report")
    person.field("For using a solver").check()
    yield "report-solver", person
    person.click("Send report")
    person.sees("Reported.")

    # The report gathers this game when it ends.
    person.page.keyboard.press("Escape")
    person.click("Close chat")
    person.play("crane", "fudge")
    person.guess("moist")
    stranger.guess(code, "plumb")
    moderator = visit()
    moderator.become_moderator(server)
    server.shell(f"CopiedGame.objects.filter(code='{code}').update(rated=True)")
    moderator.page.goto(f"/admin/chat/report/?kind__exact=solver&q={code}")
    yield "admin-solver-queue", moderator
    moderator("#result_list tbody a").first.click()
    moderator("#skill:not([data-catch-up])").wait_for()
    yield "admin-solver-report", moderator
    moderator.fill_in("Take off the ladder", why="Using a solver.")
    moderator.sees("Recorded")


TOURS = [strangers]
