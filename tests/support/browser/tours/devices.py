from tests.support.browser.boards import open_as
from tests.support.devices import INSTAGRAM, SAFARI
from tests.support.players import RemotePlayer


def linking_a_device(visit, server):
    in_app, browser = visit(user_agent=INSTAGRAM), visit(user_agent=SAFARI)
    me, earlier = RemotePlayer(server.url), RemotePlayer(server.url)
    code = me.create()["code"]
    me.lock(code, "plumb")
    open_as(in_app, me, code, "wait")
    yield "waiting-in-a-chat-app", in_app
    in_app.click("Take it to your browser")
    yield "device-code", in_app
    earlier.create("computer")
    browser.take_over(earlier)
    browser.page.goto("/link")
    browser.fill_in("Next", code="wrong")
    yield "wrong-device-code", browser
    browser.page.goto(in_app("#invite-link").input_value())
    browser.sees("Is this you?")
    yield "confirm-device", browser
    browser.click("Yes, this is me")
    browser("summary").get_by_text(browser.reads("Sharing this computer?")).click()
    yield "devices", browser


TOURS = [linking_a_device]
