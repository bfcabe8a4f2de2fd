"""A guest carries on in a second browser."""

from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.duels import slow_game
from tests.support.browser.pushing import AN_IPHONE_TAB
from tests.support.devices import INSTAGRAM, code_of, sees
from tests.support.players import RemotePlayer


def requests_of(person):
    """All that a proxy could log."""
    seen = []
    person.page.on("request", lambda one: seen.append(f"{one.url.split('#')[0]} {one.headers}"))
    return seen


def test_a_slow_game_goes_to_a_second_browser_until_that_is_cut_off(visit, server):
    me, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    game = slow_game(me, friend, turn=friend)
    phone, laptop = visit(script=AN_IPHONE_TAB, user_agent=INSTAGRAM), visit()
    seen = requests_of(laptop)
    laptop.page.goto(f"/g/{game}")
    laptop.follow("This is me")

    open_as(phone, me, game)
    phone.sees("This game is only in this app. Play on another device too?")
    phone.click("Link a device")
    link = phone("#invite-link").input_value()
    laptop.page.goto(link)
    laptop.click("Yes, this is me")
    laptop.is_on("play")
    assert link.partition("#")[2] not in str(seen)

    phone.click("Cut it off")
    laptop.sees("This browser is unlinked")
    assert sees(me, game)


def test_the_home_screen_app_takes_a_code_in_the_home_pages_box(visit, server):
    me, tab, app = RemotePlayer(server.url), visit(script=AN_IPHONE_TAB), visit()
    game = me.create(days=3)["code"]
    me.lock(game, "plumb")
    open_as(tab, me, game, "wait")
    tab.click("Alert me when they join")
    tab.click("Bring my games")
    expect(tab("h1")).to_have_text("Take your games along")
    tab.page.goto("/alerts")
    tab.click("Bring my games")
    expect(tab("h1")).to_have_text("Take your games along")

    code, seen = code_of(me), requests_of(app)
    app.page.goto("/")
    app("#code").fill(f"{code[:4]} {code[4:]}".lower())
    app.click("Join")
    app.click("Yes, this is me")
    app.sees(f"You are playing as {me.me()['name']}")
    assert code[4:] not in str(seen).upper()
