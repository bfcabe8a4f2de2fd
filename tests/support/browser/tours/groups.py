from tests.support.groups import Club, Quiz, Race
from tests.support.players import MISSES, RemotePlayer

WIDEST = "W" * 20


def race(visit, server):
    host, racer = visit(), visit()
    host.page.goto("/race/new")
    host.fill_in("Get a code", nickname="Ms Okafor", word="clerks")
    host.sees("The word cannot be used")
    yield "race-new", host

    host.fill_in("Get a code", word="clerk")
    host.sees("0 players here")
    racer.page.goto(host.page.url)
    yield "race-invitation", racer

    racer.fill_in("Join the race", nickname="Ada")
    others = [RemotePlayer(server.url) for _ in range(3)]
    group = Race.at(host.code)
    for player, nickname in zip(others, [WIDEST, "Zo\u00eb", "Ben"], strict=True):
        group.do(player, "join", nickname=nickname)
    host.sees("4 players here")
    yield "race-waiting", host

    host.page.goto(f"{group.page}/screen")
    host.sees("Join the race!")
    yield "race-screen-waiting", host

    host.click("Start the race")
    racer.guess("crane")
    group.play(others[0], "clerk", misses=2)
    group.play(others[1], "clerk", misses=4)
    group.play(others[2], misses=3)
    racer.sees("2 of 4 solved")
    yield "race-board", racer

    racer.guess("clerk")
    host.sees("3 of 4 solved")
    yield "race-screen-round", host

    host.click("End the round")
    host.click("End it now")
    host.sees("Round 1 is over")
    yield "race-screen-podium", host

    host.click("See the boards")
    yield "race-screen-boards", host

    racer.page.goto("/credits")
    host.page.keyboard.press("Escape")
    host.click("Next round")
    racer.sees("Round 2 of your race is on")
    yield "race-alert", racer


def race_of_long_words(visit, server):
    host, racer, person = RemotePlayer(server.url), RemotePlayer(server.url), visit()
    group = Race(host, racer, language="de", length=8, word="Fußball")
    group.do(RemotePlayer(server.url), "join", nickname=WIDEST)
    group.do(host, "start")
    group.play(racer, "computer", "fussball")
    group.do(host, "end")
    person.take_over(host)
    person.page.goto(group.page)
    person.sees("Fußball")
    yield "race-long-words", person


def race_through_a_list(visit, server):
    host, ben, cy = (RemotePlayer(server.url) for _ in range(3))
    group, person = Race(host, ben, cy, words=[{"word": "cat", "hint": "It purrs"}]), visit()
    group.do(host, "start")
    group.play(ben, "cat"), group.play(cy, "dog", "cat")
    person.take_over(host)
    person.page.goto(group.page)
    person.sees("Final results")
    yield "race-final", person


def club(visit, server):
    ada, ben, cy = (RemotePlayer(server.url) for _ in range(3))
    group = Club(ada, ben)
    group.do(cy, "join", nickname=WIDEST)
    person = visit()
    person.page.goto("/club/new")
    yield "club-new", person

    person.page.goto(group.page)
    person.fill_in("Join the club", nickname="ADA")
    person.sees("already has that nickname")
    yield "club-invitation", person

    for player in (ada, ben, cy):
        code = player.post("/api/daily", {"rules": "colours"}).json()["code"]
        if player is ada:
            for word in MISSES[:6]:
                if result := player.guess(code, word)["result"]:
                    break
        else:
            player.guess(code, result["opponent_secret"])
    for setter, title in ((ben, "Animals"), (cy, WIDEST), (ada, "")):
        quiz = Quiz(
            setter, words=["otter", "cat"], club=group.code, title=title, nickname="Teacher"
        )
    quiz.do(ben, "join")
    quiz.play(ben, "otter"), quiz.play(ben, "cat")
    person.take_over(ada)
    person.page.goto("/")
    person.sees("1 new result")
    yield "home-quizzes", person

    person.page.goto("/quizzes")
    yield "quizzes", person

    person.page.goto(group.page)
    person.sees("3 of 3 played")
    yield "club", person

    person.follow("Club settings")
    person.text("Delete the club").click()
    yield "club-settings", person

    for part in ("colours", "weeks", f"members/{group.id_of(cy)}"):
        person.page.goto(f"{group.page}/{part}")
        yield f"club-{part.partition('/')[0]}", person


TOURS = [race, race_of_long_words, race_through_a_list, club]
