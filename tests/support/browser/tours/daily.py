from datetime import UTC, datetime, timedelta

from tests.support.players import RemotePlayer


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
    person.click("Remind me")
    yield "reminder", person
    person.click("Close")
    link = person.page.request.get(f"/api/games/{person.code}").json()["share"]["path"]
    friend = visit()
    friend.page.goto(link)
    yield "shared-daily", friend
    person.follow("Compare")
    yield "colours-done", person
    person.duel_with(RemotePlayer(server.url), "apple", rules="colours").play("paper", "slate")
    yield "colour-duel", person
    person.guess("apple")
    person.follow("Review")
    yield "colour-review", person


def daily(visit, server):
    person = visit()
    start = datetime.now(UTC)
    person.page.goto("/daily")
    yield "daily", person
    person.page.route("**/api/badges/seen", lambda route: route.abort())  # So both announce it.
    for day in range(3):
        server.set_clock(start + timedelta(days=day))
        person.page.goto("/")
        person.click("Play today's duel")
        for word in ["aalii", "abaca", "abaft", "kudzu"][: 2 + day]:
            person.guess(word)
        person.guess(server.word_to_find())
    yield "daily-result", person
    person.follow("Compare")
    yield "new-badge", person
    person.click("Keep it going")
    yield "daily-done", person


def other_languages(visit, server):
    person = visit()
    person.page.goto("/?language=pt")
    yield "home-dailies-in-portuguese", person
    person.click("Play today's duel")
    person.guess(server.word_to_find("--language=pt"))
    person.follow("Compare")
    yield "daily-in-portuguese", person
    person.page.get_by_role("button", name=person.reads("Play today's colours")).click()
    person.guess(server.word_to_find("--language=pt", "--rules=colours"))
    person.sees("Next daily in")
    person.page.goto("/profile")
    yield "streaks-by-language", person


TOURS = [colours, daily, other_languages]
