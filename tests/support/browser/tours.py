"""Walks through every screen. Each tour yields a name and the person who is looking at it."""

import re
from datetime import UTC, datetime, timedelta

from tests.support.players import MISSES, Match, RemotePlayer


def site(visit, server):
    person = visit()
    full = Match(RemotePlayer(server.url), RemotePlayer(server.url))
    paths = {
        "home": "/",
        "how-to-play": "/how-to-play",
        "credits": "/credits",
        "bad-code": "/join?code=abc",
        "not-found": "/nowhere",
        "room-full": f"/g/{full.code}",
    }
    for name, path in paths.items():
        person.page.goto(path)
        yield name, person
    person.start(re.compile("Level 2"))
    person.page.goto("/")
    yield "home-with-games", person
    person.click("Settings")
    yield "settings", person


def lobby(visit, server):
    host, friend = visit(), visit()
    code = host.start("Challenge a Friend")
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
    person.play("crane", "fudge", "banjo")
    person.tile(1, 2).click()
    person.highlight("l")
    person.type("bak")
    yield "early", person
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
    person.start("Play on this device")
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


def account(visit, server):
    person = visit()
    for name in ("profile", "accounts/login/", "accounts/password/reset/", "accounts/signup/"):
        person.page.goto(f"/{name}")
        yield name.strip("/").split("/")[-1], person
    person.fill_in("Sign up", username="a b", email="ada@example.com", password1="password")
    yield "signup-errors", person
    username = person.sign_up()
    friend = RemotePlayer(server.url)
    for misses in (3, 5):
        person.duel_with(friend, "clerk").play(*MISSES[:misses])
        person.guess("clerk")
        friend.do(person.code, "kudos")
    person.sees("gave you kudos")
    yield "kudos", person
    paths = {
        "own-profile": "/profile",
        "public-profile": f"/u/{username}",
        "ledger": "/profile/karma",
        "delete": "/profile/delete",
        "email": "/accounts/email/",
        "username": "/profile/username",
        "confirm": "/accounts/reauthenticate/",
        "change-password": "/accounts/password/change/",
        "sign-out": "/accounts/logout/",
    }
    for name, path in paths.items():
        person.page.goto(path)
        yield name, person


def daily(visit, server):
    person = visit()
    start = datetime.now(UTC)
    person.page.goto("/daily")
    yield "daily", person
    person.page.route("**/api/badges/seen", lambda route: route.abort())  # So both announce it.
    for day in range(3):
        server.set_clock(start + timedelta(days=day))
        person.page.goto("/")
        person.click("Play today's daily")
        for word in ["aalii", "abaca", "abaft", "kudzu"][: 2 + day]:
            person.guess(word)
        person.guess(server.word_to_find())
    yield "daily-result", person
    person.follow("Share and compare")
    yield "new-badge", person
    person.click("Keep it going")
    yield "daily-done", person


def chat(visit, server):
    person = visit().duel_with(RemotePlayer(server.url), "clerk")
    friend, code = person.friend, person.code
    person.play("crane", "fudge")
    for line in ("Good luck!", "こんにちは 👋 that was a sh1t guess, and you know it"):
        friend.say(code, line)
    person.button("Chat, 2 unread").wait_for()
    yield "chat-unread", person
    person.click("Chat")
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
    moderator.page.goto(case)
    yield "admin-report", moderator


def colours(visit, server):
    person = visit()
    person.page.goto("/colours")
    yield "colours", person
    person.click("Play today's colours")
    for word in ("arose", "units", "chaps"):
        person.guess(word)
    person.type("pl")
    yield "puzzle", person
    for _ in range(2):
        person.page.keyboard.press("Backspace")
    person.guess(server.word_to_find("--rules=colours"))
    yield "puzzle-won", person
    person.follow("Share and compare")
    yield "colours-done", person
    person.duel_with(RemotePlayer(server.url), "apple", rules="colours").play("paper", "slate")
    yield "colour-duel", person
    person.guess("apple")
    person.follow("Review")
    yield "colour-review", person


TOURS = [colours, chat, daily, account, site, lobby, board, shared_device]
