"""The practice record, which has to agree with the games that the profile lists."""

from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.players import RemotePlayer


def start(player, level=1):
    code = player.create("computer", level=level)["code"]
    player.lock(code, "xylyl")
    return code


def test_a_guests_record_has_the_games_that_the_browser_missed_or_lost(visit, server):
    me, person = RemotePlayer(server.url), visit()
    record = person("#options [data-practice='1']")
    other = RemotePlayer(server.url)
    for _ in range(3):
        other.do(start(other, level=2), "leave")
    seen, missed = start(me), start(me)
    me.do(seen, "leave")
    open_as(person, me, seen, "result")
    me.do(missed, "leave")
    person.start("Play the computer")
    expect(record).to_have_text("Won 0 · lost 2")
    person.page.evaluate("localStorage.clear()")
    person.page.reload()
    expect(record).to_have_text("Won 0 · lost 2")

    # An earlier release kept one of these games in the browser, and one that the server lacks.
    lost = {"level": 1, "rules": "counts", "won": False, "score": None}
    kept = {seen: lost, "K7QM2XWD": lost | {"won": True, "score": 9}}
    person.page.evaluate("kept => localStorage['wordgame:practice'] = JSON.stringify(kept)", kept)
    person.page.reload()
    expect(record).to_have_text("Won 1 · lost 2 · best 9")

    person.set_hidden(True)
    me.do(start(me), "leave")
    person.set_hidden(False)
    expect(record).to_have_text("Won 1 · lost 3 · best 9")

    person.take_over(other)  # They have played as many games, and none since.
    person.start("Play the computer")
    expect(person("#options [data-practice='2']")).to_have_text("Won 0 · lost 3")

    person.take_over(me)
    me.submit("/profile/delete", {"name": me.me()["name"]})
    person.start("Play the computer")
    expect(record).to_have_text("Won 1 · lost 1 · best 9")


def test_each_word_set_has_its_own_record_and_pars(visit, server):
    me, person = RemotePlayer(server.url), visit()
    me.do(start(me), "leave")
    for _ in range(2):
        code = me.create("computer", level=1, language="es", length=4)["code"]
        me.lock(code, "gato")
        me.do(code, "leave")
    open_as(person, me, me.create("computer", par=8)["code"], "choose")
    person("[data-opens=options]:visible").click()
    record = person("#options [data-practice='1']")
    expect(record).to_have_text("Won 0 · lost 1")
    person("#options [name=language]").select_option("es")
    person("#options [name=length]").select_option("4")
    expect(record).to_have_text("Won 0 · lost 2")
    expect(person("#options [name=par]")).to_have_value("auto")

    person.page.goto(f"{server.url}/profile")
    expect(person("li:has([data-practice]):visible")).to_have_text(
        ["Level 1 Won 0 · lost 1", "Level 1 Spanish, four letters Won 0 · lost 2"]
    )
