from datetime import UTC, datetime, timedelta

from tests.support.browser.boards import RARE_WORDS, open_practice
from tests.support.browser.person import PASS_AND_PLAY
from tests.support.players import RemotePlayer


def chat(visit, server):
    person = visit().duel_with(RemotePlayer(server.url), "clerk")
    friend, code = person.friend, person.code
    person.play("crane", "fudge")
    for line in ("Good luck!", "こんにちは 👋 that was a sh1t guess, and you know it"):
        friend.say(code, line)
    person("#chat-toggle").filter(has_text="2").wait_for()
    yield "chat-unread", person
    person("#chat-toggle").click()
    person.say("Steady on")
    person.sees("Steady on")
    yield "chat", person
    person.click("Mute or report")
    person("#report-reason").fill("They keep swearing at me")
    person("#report-line").select_option(index=1)
    yield "chat-options", person
    person.click("Send report")
    person.sees("Reported.")
    moderator = visit()
    moderator.become_moderator(server)
    moderator.page.goto(f"/admin/chat/report/?q={code}")
    yield "admin-queue", moderator
    moderator("#result_list tbody a").first.click()
    case = moderator.page.url
    moderator.fill_in("Warn", why="Insulting another player.")
    yield "admin-decided", moderator
    moderator.page.goto(case)
    yield "admin-report", moderator


def lobby(visit, server):
    host, friend = visit(), visit()
    code = host.start("Challenge a Friend")
    host.enter("kudzu")
    host.sees("Few people know this word")
    yield "rare-word", host
    host.click("Clear")
    host.type("plu")
    yield "choose", host
    host.enter("mb")
    host.is_on("wait")
    yield "waiting-room", host
    friend.page.goto(f"/g/{code}")
    friend.is_on("choose")
    yield "invited", friend
    host.click("Cancel the game")
    yield "confirm", host
    host.click("Stay")
    server.set_clock(datetime.now(UTC) + timedelta(days=1))
    host.reload("result")
    yield "expired", host


def board(visit, server):
    person = visit(hints=True).duel_with(RemotePlayer(server.url), "clerk")
    yield "first-turn", person
    person.play("crane", "fudge")
    person.guess("banjo")
    person.friend.guess(person.code, "plump")
    person.sees("is close to your word")
    person.tile(1, 2).click()
    person.highlight("l")
    person.type("bak")
    yield "early", person
    person.tile(0, 2).click()
    person("#reason").wait_for()
    yield "why", person
    person.click("Close the reason")
    person.click("Clear")
    person.play(*"moist vivid fuzzy pouch gusto sixty quota nymph waltz fjord vixen".split())
    person.guess("zebra")
    yield "late", person
    person.friend_replies()
    person.is_told("Your turn")
    person.click("Letter orders")
    person.enter("zzzzz")
    yield "letter-orders", person
    person.click("How to play")
    yield "help", person
    for fold in person("#help summary").all():
        fold.click()
    person("#help").evaluate("help => help.scrollTo(0, 0)")
    yield "help-unfolded", person
    person.click("Close")
    person.click("Clear")
    person.guess("clerk")
    person.sees("an employee")
    yield "won", person
    person.follow("Review")
    person.sees("Level 3 would have taken")
    yield "review", person


def shared_device(visit, server):
    person = visit()
    person.start(PASS_AND_PLAY)
    person.type("plum")
    yield "masked", person
    person.enter("b")
    person.is_on("cover")
    yield "cover", person
    person.uncover()
    person.enter("clerk")
    person.uncover()
    person.guess("crane")
    yield "reading", person


def practice(visit, server):
    person = visit()
    open_practice(person, RARE_WORDS[:3], mode="solo", rules="counts")
    person.click("Hint")
    for place, step in enumerate(["Take a hint", "Another hint", "Another hint"]):
        person.click(step)
        person("#hints li").nth(place).wait_for()
    yield "solo-hints", person
    open_practice(person, RARE_WORDS[:1], mode="solo")
    person.click("Hint")
    yield "colours-hint-warning", person


def computer(visit, server):
    person = visit()
    open_practice(person, mode="computer", level=3)
    yield "greeting", person
    person.enter("zorba")
    person.button("It’s a real word").focus()  # So that it stays for the audit.
    yield "refused", person
    person.click("Clear")
    server.shell(f"Seat.objects.filter(game__code='{person.code}', index=1).update(secret='clerk')")
    person.guess("clerk")
    person("#their-secret-meaning summary").click()
    yield "brilliant", person


TOURS = [chat, lobby, board, shared_device, practice, computer]
