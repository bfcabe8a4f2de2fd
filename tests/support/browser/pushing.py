"""Alerts in Chromium. Its own push service is out of reach, so a test stands in for that link."""

import json

# A browser that has not been asked yet, and says yes. Its subscription is the test's first device.
# Each time that it unsubscribes it moves to the next, if there is one.
_SUBSCRIBER = """
    function subscription() {
        const devices = DEVICES, number = Number(localStorage.unsubscribed ?? 0);
        const device = devices[number] ?? devices.at(-1);
        const applicationServerKey = Uint8Array.from(
            atob(localStorage.siteKey), character => character.charCodeAt(0),
        );
        const unsubscribe = async () => { localStorage.unsubscribed = number + 1 };
        return { ...device, toJSON: () => device, options: { applicationServerKey }, unsubscribe };
    }
    PushManager.prototype.getSubscription = async () =>
        localStorage.siteKey ? subscription() : null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.siteKey = btoa(String.fromCharCode(...applicationServerKey));
        return subscription();
    };
    const permission = { get: () => localStorage.allowed ?? "default" };
    Object.defineProperty(Notification, "permission", permission);
    Notification.requestPermission = async () => (localStorage.allowed = "granted");
    Navigator.prototype.setAppBadge = async (count) => { window.badge = count };
"""
_AWAIT_PUSHES = """left => {
    self.handled = new Promise(done => {
        PushEvent.prototype.waitUntil = function (work) {
            ExtendableEvent.prototype.waitUntil.call(this, work);
            if (!--left) done(work);
        };
    });
}"""
AN_IPHONE_TAB = "delete window.PushManager; Navigator.prototype.standalone = false"


def subscriber(visit, *devices):
    addresses = json.dumps([device.as_json() for device in devices])
    script = f"if (isSecureContext) {{ {_SUBSCRIBER.replace('DEVICES', addresses)} }}"
    return visit(script=script, service_workers="allow", permissions=["notifications"])


def deliver(person, *messages):
    """Hands them to the real service worker, as the browser's push service would."""
    page, registrations = person.page, []
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    tools = person.context.new_cdp_session(page)
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    while not registrations:
        page.wait_for_timeout(20)
    where = {"origin": person.url, "registrationId": registrations[-1]["registrationId"]}
    worker = person.context.service_workers[0]
    worker.evaluate(_AWAIT_PUSHES, len(messages))
    for message in messages:
        tools.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(message)})
    # Chromium can forget a notification if a page lists them while it is being shown.
    worker.evaluate("handled")
    tools.detach()


def shows(person, *titles):
    """Waits until these, and no others, are the device's notifications."""
    showing = person.page.evaluate(
        """async wanted => {
            const registration = await navigator.serviceWorker.ready;
            for (let tries = 0; ; tries++) {
                const all = (await registration.getNotifications()).map(one => one.title).sort();
                if (all.join() === wanted.join() || tries > 200) return all;
                await new Promise(resolve => setTimeout(resolve, 100));
            }
        }""",
        sorted(titles),
    )
    assert showing == sorted(titles)
