"""Whole games in Firefox and WebKit."""

from datetime import UTC, datetime

from solver.clues import Move
from solver.lexicon import current_lexicon
from solver.rulesets import COLOURS
from solver.word_sets import CLASSIC
from tests.support.browser.geometry import FIND_CLASHES, LAYERED
from tests.support.browser.legibility import MEASURE, THEMES, assert_legible
from tests.support.catalogues import RUSSIAN_GUESSES, said_in
from tests.support.engines.window import DESKTOP, ENTER, PHONE
from tests.support.players import RemotePlayer
from tests.support.services import wait_until

MARKS = {"g": "placed", "y": "elsewhere", "-": "missing"}
# Notes the state of chat at the moment when the window gains or loses room for its column.
WATCH_CHAT = """() => {
    const { dataset } = document.body;
    dataset.chatWas = "";
    window.wide = matchMedia("(min-width: 79rem)");
    window.wide.onchange = () =>
        dataset.chatWas += document.getElementById("chat").hidden ? "shut " : "open ";
}"""


def is_on(window, screen):
    window.shows("#room", [screen], "data-screen")


def tap_in(window, word):
    for key in [*word, "enter"]:
        window.click(f".key[data-key={key}]")


def type_in(window, word):
    window.type(word + ENTER)


def guess(window, word, enter=type_in):
    window.shows("#status", ["you"], "data-tone")
    window.shows("#draft", ["false"], "aria-busy")
    enter(window, word)
    window.shows("#my-guesses li:last-child .tile", list(word))


def looks_right(window, name, then):
    """Nothing overlaps at either size. The window is left at the size `then`."""
    for size in sorted([PHONE, DESKTOP], key=then.__eq__):
        window.resize(size)
        window.rest()
        window.photograph(f"{name}-{size[0]}")
        window.until(FIND_CLASHES, [LAYERED, "*"], gives=lambda clashes: clashes == [])


def is_legible_in_every_theme(window, scheme, marks):
    window.click("[data-opens=settings]")
    for theme in reversed(THEMES):
        window.click(f"[name=theme][value={theme}]")
        window.shows("html", [theme], "data-theme")
        window.rest()
        assert_legible(window.run(MEASURE), theme, scheme, marks)
    window.photograph(f"settings-{scheme}")
    window.click("#settings .dialog-close button")
    window.shows("dialog", [])


def test_an_online_duel_with_chat_over_the_websocket(launch, server):
    window, friend = launch("light", PHONE), RemotePlayer(server.url)
    window.open("/")
    window.shows(".too-old", [])
    looks_right(window, "home", PHONE)
    window.click("button", "Challenge a Friend")
    is_on(window, "choose")
    window.shows("#connection span", ["live"], "data-link")
    tap_in(window, "plumb")
    is_on(window, "wait")
    looks_right(window, "waiting-room", PHONE)
    code = window.read("#invite .code")[0][-8:]

    if friend.lock(code, "clerk")["your_turn"]:
        friend.guess(code, "slate")
    for mine, theirs in (("banjo", "moist"), ("baker", "plump")):
        guess(window, mine, tap_in)
        friend.guess(code, theirs)
        window.shows("#their-guesses li:last-child .tile", list(theirs))
    window.shows("#my-guesses .clue", ["0", "3"])
    window.shows("#their-guesses li:last-child .clue", ["4"])
    window.shows(".key[data-mark=proven]", list("erk"))
    window.run(WATCH_CHAT)
    looks_right(window, "duel", PHONE)
    window.shows("body", ["open shut "], "data-chat-was")
    is_legible_in_every_theme(window, "light", {"proven", "absent"})

    friend.say(code, "Good luck")
    window.shows("#chat-unread", ["1"])
    window.click("#chat-toggle")
    window.click("#chat-text")
    window.type("you too" + ENTER)
    wait_until(lambda: friend.hears(code) == ["Good luck", "you too"], "the friend to hear")
    window.shows("#chat-lines bdi", ["Good luck", "you too"])
    looks_right(window, "chat", PHONE)
    window.click("#chat-close")

    window.shows("#connection span", ["live"], "data-link")
    guess(window, "clerk", tap_in)
    window.shows("#headline", ["Brilliant! You win!"])
    assert friend.view(code)["result"]["winner"] == "opponent"
    fetched = window.run("() => performance.getEntriesByType('resource').map(one => one.name)")
    assert any(address.endswith("room.js") for address in fetched)
    assert not any(address.endswith("/commands") for address in fetched)
    looks_right(window, "won", PHONE)


def test_a_game_against_the_computer(launch, server):
    window = launch("dark", DESKTOP)
    window.open("/")
    window.click("button", "Play the computer")
    is_on(window, "choose")
    window.click("button", "Change opponent")
    window.click("[name=level][value='1']")
    looks_right(window, "options", DESKTOP)
    window.click("button", "Done")
    window.shows("#headline", ["Computer, level 1"])
    is_on(window, "choose")
    # Too rare a word for the computer to hit upon in two guesses.
    type_in(window, "kudzu")
    is_on(window, "play")
    code = window.run("() => location.pathname.slice(-8)")
    server.shell(f"Seat.objects.filter(game__code='{code}', index=1).update(secret='clerk')")

    guess(window, "banjo")
    guess(window, "fudge")
    assert len(window.read("#their-guesses li")) == 2
    window.click("#my-guesses li:last-child [data-letter=d]")
    window.shows(".key[data-mark=crossed]", ["d"])
    window.open(f"/g/{code}")
    window.shows(".key[data-mark=crossed]", ["d"])
    window.shows("#my-guesses .clue", ["0", "1"])
    looks_right(window, "computer", DESKTOP)
    is_legible_in_every_theme(window, "dark", {"absent", "crossed"})

    guess(window, "clerk")
    window.shows("#headline", ["Brilliant! You win!"])
    window.shows("#their-secret .tile", list("clerk"))
    window.click("#review")
    window.shows(".summary .mine td:first-of-type", ["3"])
    looks_right(window, "review", DESKTOP)


def test_an_invite_in_russian(launch, server):
    window, friend = launch("light", PHONE), RemotePlayer(server.url)
    code = friend.create(language="ru")["code"]
    friend.lock(code, "книга")
    window.open(f"/language?next=/g/{code}")
    window.click("button", "Русский")
    window.shows("#headline", [said_in("ru", "You are invited")])
    looks_right(window, "russian-invite", PHONE)
    tap_in(window, "слово")
    is_on(window, "play")
    for mine, theirs in (("ручка", "школа"), ("книга", "вилка")):
        if friend.view(code)["your_turn"]:
            friend.guess(code, theirs)
        guess(window, mine, tap_in)
    is_on(window, "result")
    assert window.read("#my-progress")[0].startswith(RUSSIAN_GUESSES[2])
    looks_right(window, "russian-won", PHONE)


def test_daily_colours(launch, server):
    server.set_clock(datetime.now(UTC).replace(hour=12))  # Far from any midnight.
    secret = server.word_to_find("--rules=colours")
    window = launch("dark", PHONE)
    window.open("/colours")
    window.click("button", "Play today's colours")
    is_on(window, "play")

    clues = (
        (word, COLOURS.show(Move(word, COLOURS.clue(word, secret))))
        for word in current_lexicon(CLASSIC).words
    )
    word, colours = next(pair for pair in clues if set(pair[1]) == set(MARKS))
    guess(window, word)
    window.shows("#my-guesses .tile", [MARKS[colour] for colour in colours], "data-mark")
    looks_right(window, "colours", PHONE)
    is_legible_in_every_theme(window, "dark", set(MARKS.values()))

    guess(window, secret, tap_in)
    window.shows("#my-guesses li:last-child .tile", ["placed"] * 5, "data-mark")
    window.click("#compare")
    assert "2/6" in window.read("#result-text")[0]
    looks_right(window, "colours-done", PHONE)
