"""One browser, used as a player would use it."""

import json
import re
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.support.accounts import PASSWORD, unused_name
from tests.support.browser.reading import translated
from tests.support.players import MISSES

TIPS = ["guess", "proof", "cross", "mark", "why"]
COMPUTER = "Play the computer"
FRIEND = "Challenge a Friend"
PASS_AND_PLAY = re.compile("^Pass & Play")
QUICK_MATCH = re.compile("^Quick match")
# Chromium itself reports each refusal (4xx) and each lost connection.
NETWORK_NOISE = re.compile(r"status of 4\d\d|net::ERR_|^WebSocket connection to")


class Person:
    def __init__(
        self,
        browser,
        url,
        size=(390, 844),
        touch=False,
        hints=False,
        script="",
        language="en",
        **options,
    ):
        """`language` is the browser's. Tests still name what they press and see in English."""
        self.url, self.language = url, language
        self.context = browser.new_context(
            base_url=url,
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            **{"reduced_motion": "reduce", "service_workers": "block"}
            | ({} if language == "en" else {"locale": language})
            | options,
        )
        self.context.set_default_timeout(20_000)
        if not hints:
            seen = json.dumps(json.dumps({"seenHints": TIPS}))
            self.context.add_init_script(
                f"try {{ localStorage['wordgame:settings'] ??= {seen} }} catch {{}}"
            )
        if script:
            self.context.add_init_script(script)
        self.errors = []
        self.context.on("weberror", lambda event: self.errors.append(str(event.error)))
        self.context.on("console", self._log)
        self.page = self.context.new_page()

    def _log(self, message):
        missing_file = "status of 404" in message.text and "/static/" in message.location["url"]
        if message.type == "error" and (missing_file or not NETWORK_NOISE.search(message.text)):
            self.errors.append(message.text)

    def close(self):
        """Returns the errors that were logged."""
        errors = self.errors[:]
        # Chromium never finishes closing a page that is just arriving at a new address.
        for page in self.context.pages:
            for _ in range(5):
                with suppress(Error):  # The page's own navigation got there first.
                    page.goto("about:blank", timeout=5000)
                    break
        self.context.close()
        return errors

    def __call__(self, selector):
        return self.page.locator(selector)

    @property
    def code(self):
        return self.page.url.rpartition("/")[2]

    def reads(self, text, whole=False):
        return text if self.language == "en" else translated(self.language, text, whole)

    def text(self, text):
        return self.page.get_by_text(self.reads(text))

    def field(self, label):
        return self.page.get_by_label(self.reads(label))

    def button(self, name):
        return self.page.get_by_role(
            "button", name=self.reads(name, whole=True), exact=isinstance(name, str)
        )

    def click(self, name):
        self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=self.reads(name, whole=True), exact=True).last.click()

    def fill_in(self, button, **fields):
        for name, value in fields.items():
            self(f"[name={name}]").fill(value)
        self.click(button)

    def sign_up(self):
        name = unused_name()
        self.fill_in("Sign up", username=name, email=f"{name}@example.com", password1=PASSWORD)
        self.page.wait_for_url(lambda url: "/accounts/" not in url)
        return name

    def become_moderator(self, server):
        self.page.goto("/accounts/signup/")
        server.run("appoint_moderator", self.sign_up())

    def say(self, text):
        self("#chat-text").click()
        self.type(text + "\n")

    def sees(self, text):
        expect(self.text(text).filter(visible=True).first).to_be_visible()

    def is_on(self, screen):
        expect(self("#room")).to_have_attribute("data-screen", screen)

    def settles(self):
        """A new panel ignores presses for a moment. A click waits for that; a key does not."""
        expect(self("[data-settling]")).to_have_count(0)

    def is_told(self, headline):
        expect(self("#headline")).to_have_text(self.reads(headline, whole=True))

    def has_won(self):
        """However well."""
        self.is_told(re.compile("You win!$"))

    def start(self, way):
        self.page.goto("/")
        self.pick(way)
        self.is_on("choose")
        return self.code

    def pick(self, way):
        """Presses one of the home page's ways to play, which may be folded away."""
        self("#more").wait_for()
        if not self.button(way).count():
            self("#more summary").click()
        self.click(way)

    def start_level(self, level):
        self.start(COMPUTER)
        self.choose_options(f"Level {level}")
        return self.code

    def choose_options(self, *labels, **selects):
        """Changes the duel on this page. A label is named by its first words."""
        self("[data-opens=options]:visible").click()
        for label in labels:
            self("#options").get_by_label(self.reads(re.compile(rf"^\s*{label}"))).check()
        for name, value in selects.items():
            self(f"#options [name={name}]").select_option(value)
        self.reopens_after("Done")

    def reopens_after(self, button):
        with self.page.expect_event("load"):
            self.click(button)
        self("#room").wait_for()

    def take_over(self, player):
        """Become someone who has played through the API."""
        session = player.client.cookies["sessionid"]
        self.context.add_cookies([{"name": "sessionid", "value": session, "url": self.url}])

    def type(self, text):
        self.page.keyboard.type(text)

    def type_on_screen(self, text):
        for letter in text:
            self.key("enter" if letter == "\n" else letter).click()

    def enter(self, word):
        self.type(word + "\n")
        expect(self("#draft")).to_have_attribute("aria-busy", "false")

    def guess(self, word):
        expect(self("#status")).to_have_attribute("data-tone", "you")
        rows = self("#my-guesses li").count()
        self.enter(word)
        expect(self("#my-guesses li")).to_have_count(rows + 1)

    def key(self, letter):
        return self(f".key[data-key={letter}]")

    def tile(self, row, place):
        return self("#my-guesses li").nth(row).locator(".tile").nth(place)

    def highlight(self, letters):
        self.click("Mark letters")
        for letter in letters:
            self.key(letter).click()
        self.click("Mark letters")

    def has_draft(self, text):
        places = text.ljust(self("#draft .tile").count(), "_")
        expect(self("#draft .tile")).to_have_text([c.strip("_") for c in places])

    def marks(self, selector):
        return self(selector).evaluate_all("all => all.map(one => one.dataset.mark)")

    def slots(self):
        return "".join(text or "_" for text in self("#slots .tile").all_text_contents())

    def reload(self, screen="play"):
        self.page.reload()
        self.is_on(screen)

    def set_hidden(self, hidden):
        """Headless Chromium keeps every tab visible, so the page is told otherwise."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def duel_with(self, friend, secret, **options):
        self.friend, self.replies = friend, iter([*MISSES[::-1], "abbey", "abbot"])
        code = friend.create(**options)["code"]
        friend.lock(code, secret)
        self.page.goto(f"/g/{code}")
        self.is_on("choose")
        self.enter("plumb")
        self.is_on("play")
        if friend.view(code)["your_turn"]:
            self.friend_replies()
        self.is_told("Your turn")
        return self

    def friend_replies(self):
        self.friend.guess(self.code, next(self.replies))

    def play(self, *words):
        """Guess each word, with the friend answering."""
        for word in words:
            self.guess(word)
            self.friend_replies()
        self.is_told("Your turn")

    def start_pass_and_play(self, first="plumb", second="clerk"):
        self.start(PASS_AND_PLAY)
        for word in (first, second):
            self.enter(word)
            self.uncover()

    def start_puzzle(self, server, word, hard=False):
        self.page.goto("/colours")
        self.field("Hard mode").last.set_checked(hard)
        self.click("Play a random word")
        self.is_on("play")
        server.shell(
            f"Seat.objects.filter(game__code='{self.code}', index=1).update(secret='{word}')"
        )

    def uncover(self):
        self.is_on("cover")
        self("#uncover").click()

    def pass_on(self):
        self("#pass").click()
        self.uncover()


def meet(host, friend):
    """Returns (who moves first, who moves second). Both lock CLERK."""
    code = host.start("Challenge a Friend")
    host.enter("clerk")
    host.is_on("wait")
    friend.page.goto("/")
    friend("#code").fill(f"{code[:4]}-{code[4:]}".lower())
    friend.click("Join")
    friend.is_on("choose")
    friend.enter("clerk")
    return in_turn_order(host, friend)


def in_turn_order(one, other):
    for person in (one, other):
        person.is_on("play")
    return (one, other) if one("#status").get_attribute("data-tone") == "you" else (other, one)
