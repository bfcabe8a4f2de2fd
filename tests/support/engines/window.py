"""A window of any engine, used with a real pointer and real keys."""

import base64

from tests.support.engines.drivers import DriverError
from tests.support.services import wait_until

ENTER = "\ue007"
PHONE, DESKTOP = (360, 700), (1280, 800)

# Null until a click there would reach the element, and not a panel that is still settling.
# WebKit may run a script after a dialog has closed and before the page has heard of that.
FIND_POINT = """async (selector, text) => {
    await new Promise(resolve => setTimeout(resolve));
    const element = [...document.querySelectorAll(selector)]
        .find(one => one.getClientRects().length && one.textContent.includes(text));
    if (!element || document.readyState !== "complete") return null;
    if (element.closest("[data-settling]")) return null;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""
READ_SHOWN = """(selector, attribute) => [...document.querySelectorAll(selector)]
    .filter(one => one.getClientRects().length)
    .map(one => attribute ? one.getAttribute(attribute) : one.textContent)"""


class Window:
    def __init__(self, send, url, pictures=None):
        self.send, self.url, self.pictures = send, url, pictures

    def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.send("ExecuteScript", script=script, args=arguments)

    def until(self, function, *arguments, gives=bool):
        """Runs a script until `gives` accepts its result, whatever pages come and go."""
        last = None

        def is_accepted():
            nonlocal last
            try:
                last = self.run(function, *arguments)
            except DriverError as error:
                last = error
                return False
            return gives(last)

        try:
            wait_until(is_accepted, arguments or function)
        except AssertionError as error:
            error.add_note(f"The last result was {last!r}")
            raise
        return last

    def open(self, path):
        self.send("Navigate", url=self.url + path)

    def shows(self, selector, expected, attribute=None):
        """Waits until these are the texts, or attributes, of all that is shown and matches."""
        self.until(READ_SHOWN, selector, attribute, gives=lambda found: found == expected)

    def read(self, selector):
        return self.until(READ_SHOWN, selector, None)

    def click(self, selector, text=""):
        point = self.until(FIND_POINT, selector, text)
        steps = [{"type": "pointerMove", "duration": 0, **point}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[mouse | {"actions": steps}])

    def type(self, text):
        self.shows("[data-settling]", [])
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def resize(self, size):
        """So that the page, inside the window's frame, is that size."""
        width, height = size
        frame = self.run("() => outerHeight - innerHeight")
        self.send("SetWindowRect", width=width, height=height + frame)
        self.until("() => innerWidth", gives=lambda found: found == width)

    def rest(self):
        """Until nothing moves, and that has been drawn."""
        self.until("() => document.getAnimations().length === 0")
        self.run(
            "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
        )

    def photograph(self, name):
        if self.pictures:
            picture = base64.b64decode(self.send("TakeScreenshot", full=False))
            self.pictures.with_name(f"{self.pictures.name}-{name}.png").write_bytes(picture)
