"""The real service worker, in Chromium."""

from base64 import b64decode, urlsafe_b64decode

from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.duels import slow_game
from tests.support.browser.pushing import deliver, shows, subscriber
from tests.support.players import RemotePlayer
from tests.support.services import wait_until

TAP = """async () => {
    let opened;
    clients.openWindow = async (url) => { opened = url };
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification });
    await new Promise(done => { event.waitUntil = done; dispatchEvent(event) });
    return opened;
}"""
# Firefox gives the event no new subscription, and leaves the worker to ask for one.
REPLACE_ADDRESS = """async ([device, isGiven]) => {
    const subscription = { toJSON: () => device };
    registration.pushManager.subscribe = async () => !isGiven && subscription;
    const event = new ExtendableEvent("pushsubscriptionchange");
    if (isGiven) event.newSubscription = subscription;
    let work;
    event.waitUntil = promise => { work = promise };
    dispatchEvent(event);
    await work;
}"""
# Safari ignores tags. For each notification: its title, whether it rang, and whether it is left.
PUSH_TO_SAFARI = """async messages => {
    const asked = [];
    registration.pushManager.getSubscription = async () => ({
        endpoint: "https://web.push.apple.com/device",
    });
    registration.showNotification = async (title, options) => {
        asked.push({ ...options, title, close() { this.closed = true } });
    };
    registration.getNotifications = async () => asked.filter(one => !one.closed);
    for (const message of messages) {
        const event = new PushEvent("push", { data: JSON.stringify(message) });
        await new Promise(done => { event.waitUntil = done; dispatchEvent(event) });
    }
    return asked.map(({ title, silent, closed }) => [title, !silent, !closed]);
}"""


def test_an_alert_goes_from_a_move_to_a_notification_and_back_to_the_game(
    visit, server, push_service
):
    me, friend, device = RemotePlayer(server.url), RemotePlayer(server.url), push_service.device()
    device.site_key = me.get("/api/push").json()["key"]
    code, person = slow_game(me, friend, turn=me), subscriber(visit, device)
    open_as(person, me, code)
    person.guess("crane")
    person.sees("Want an alert when it is your turn?")
    assert person.page.evaluate("Notification.permission") == "default"
    person.click("Alert me")
    expect(person.button("Alert me")).to_have_count(0)
    key = person.page.evaluate("localStorage.siteKey")
    assert b64decode(key) == urlsafe_b64decode(device.site_key + "=")

    # The phone is put away, with its socket still open.
    person.set_hidden(True)
    friend.guess(code, "banjo")
    turn = device.wait_for(1)
    person.page.goto("/credits")
    deliver(person, turn)
    shows(person, turn["title"])
    assert person.context.service_workers[0].evaluate(TAP) == f"{server.url}/g/{code}"
    shows(person)

    # A repeat is not shown again, a later alert replaces an earlier, and a spent one is cleared.
    other = {"url": "/", "tag": "OTHER", "count": 2, "awaiting": [code, "OTHER"], "body": ""}
    deliver(
        person, turn, other | {"id": "1", "title": "First"}, other | {"id": "2", "title": "Later"}
    )
    shows(person, "Later")
    deliver(person, turn | {"id": "3"})
    shows(person, turn["title"])

    person.page.goto("/")
    person.page.wait_for_function("() => window.badge === 1")
    shows(person, turn["title"])
    me.guess(code, "moist")  # On another device.
    person.page.wait_for_function("() => window.badge === 0")
    shows(person)

    person.page.goto("/alerts")
    person.click("Switch off")
    person.sees("Alerts are off")
    person.page.reload()
    person.click("Switch on")
    person.sees("Alerts are on")


def switched_on(visit, player, *devices):
    for device in devices:
        device.site_key = player.get("/api/push").json()["key"]
    person = subscriber(visit, *devices)
    person.take_over(player)
    person.page.goto("/alerts")
    person.click("Switch on")
    person.sees("Alerts are on")
    return person


def test_an_address_that_has_gone_is_replaced_or_else_alerts_show_as_off(
    visit, server, push_service
):
    me, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    first, second = push_service.device(), push_service.device()
    first.answers, second.answers = [410], [410]
    code = slow_game(me, friend, turn=friend)
    person = switched_on(visit, me, first, second)

    def becomes(state):
        wait_until(lambda: me.get("/api/push").json()["state"] == state, state)

    friend.guess(code, "banjo")
    becomes("lapsed")
    person.set_hidden(True), person.set_hidden(False)  # The page was open all along.
    becomes("on")
    me.guess(code, "banjo"), friend.guess(code, "crane")
    second.wait_for(1)
    becomes("lapsed")

    # This time the browser has only the dead address to give.
    person.page.goto("/alerts")
    person.sees("Alerts are off")
    assert me.get("/api/push").json()["state"] == "lapsed"


def test_the_worker_reports_a_new_address_unless_alerts_are_off(visit, server, push_service):
    me = RemotePlayer(server.url)
    me.create()
    old, *new = (push_service.device() for _ in range(4))
    person = switched_on(visit, me, old)
    worker = person.context.service_workers[0]

    def devices_after(device, is_given):
        worker.evaluate(REPLACE_ADDRESS, [device.as_json(), is_given])
        return len(me.get("/profile/export").json()["alerts"]["devices"])

    assert (devices_after(new[0], True), devices_after(new[1], False)) == (2, 3)
    person.click("Switch off")
    person.sees("Alerts are off")
    assert devices_after(new[2], True) == 0


def test_an_alert_that_arrives_out_of_order_undoes_no_later_one(visit, push_service):
    person = subscriber(visit, push_service.device())
    person.page.goto("/")
    person.page.wait_for_function("() => navigator.serviceWorker.controller")
    result, turn, other = (
        {"id": title, "title": title, "tag": tag, "url": "/", "count": 1, "awaiting": [tag]}
        | {"sent_at": f"2027-03-02T{hour}:00:00Z"}
        for title, tag, hour in [("Result", "ONE", 12), ("Turn", "ONE", 11), ("Other", "TWO", 10)]
    )
    deliver(person, result, turn, other)
    shows(person, "Result", "Other")


def test_in_safari_a_later_alert_closes_an_earlier_and_every_push_shows_something(visit):
    person = visit(service_workers="allow")
    person.page.goto("/")
    person.page.wait_for_function("() => navigator.serviceWorker.controller")
    turn, other, deadline = (
        {"id": title, "title": title, "tag": tag, "url": "/"}
        for title, tag in [("Turn", "ONE"), ("Other", "TWO"), ("Deadline", "ONE")]
    )
    worker = person.context.service_workers[0]
    assert worker.evaluate(PUSH_TO_SAFARI, [turn, other, deadline, other]) == [
        ["Turn", True, False],
        ["Other", True, False],
        ["Deadline", True, True],
        ["Other", False, True],
    ]


def test_offline_there_is_a_page_that_says_so_and_nothing_stale(visit, relay):
    person = visit(relay.url, service_workers="allow")
    code = person.start("Challenge a Friend")
    person.page.goto("/")
    person.page.wait_for_function("() => navigator.serviceWorker.controller")
    person.page.goto(f"/g/{code}")
    person.is_on("choose")
    relay.cut()
    person.page.reload()
    person.sees("Cannot reach the game")
    expect(person(".tile").first).to_have_css("text-transform", "uppercase")
    view = f"fetch('/api/games/{code}').then(() => 'answered', () => 'failed')"
    assert person.page.evaluate(view) == "failed"
    relay.restore()
    person.click("Try again")
    person.is_on("choose")
