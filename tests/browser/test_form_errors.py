"""Why a form was refused is in view, however long its page is."""

from playwright.sync_api import expect

from tests.support.browser.duels import member
from tests.support.players import RemotePlayer

PHONE_ON_ITS_SIDE = (667, 320)


def sees_the_error(person):
    expect(person("main .error:not(:empty)").first).to_be_in_viewport(ratio=1)


def test_a_page_that_comes_back_with_an_error_opens_at_it(visit):
    person = visit(size=PHONE_ON_ITS_SIDE)
    person.page.goto("/alerts")
    person("[name=quiet]").check()
    person("[name=quiet_until]").fill("22:00")
    person.click("Save")
    sees_the_error(person)

    person.page.goto("/profile/delete")
    person("#name").fill("Somebody else")
    person.click("Delete for good")
    sees_the_error(person)

    # Its first field takes the focus, and the error is under its last.
    person.page.goto("/accounts/signup/")
    for name, value in {"username": "Ada", "email": "ada@example.com", "password1": "123"}.items():
        person(f"[name={name}]").fill(value)
    person.type("\n")
    sees_the_error(person)


def test_a_refusal_at_the_top_of_a_long_inbox_is_seen(visit, server):
    me, person = member(server), visit(size=PHONE_ON_ITS_SIDE)
    for _ in range(8):
        RemotePlayer(server.url).create(opponent=me.me()["name"], days=3)
    person.take_over(me)
    person.page.goto("/")
    person.page.route("**/commands", lambda route: route.abort())
    person("[data-declines]").first.click()
    sees_the_error(person)
