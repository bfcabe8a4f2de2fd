"""The pseudo-language is in Greek letters, so a Latin word has escaped the catalogues."""

import json
import re

import pytest

from solver.word_sets import languages
from tests.support.browser.tours import PLAYERS_TOURS
from tests.support.catalogues import PSEUDO
from tests.support.console import ServerWithConsole
from tests.support.server import QUICK_PASSWORDS, ROOMY_LIMITS

# It reports all that a page ever holds, shown or hidden, and so toasts and announcements too.
WATCH = """if (!location.pathname.startsWith("/admin/")) {
    const LABELS = ["aria-label", "aria-valuetext", "alt", "label", "placeholder", "title"];
    LABELS.push("aria-description", "aria-roledescription", "data-label", "data-short");
    const META = "[name=description], [property$=title], [property$=description], [property$=alt]";
    // Codes, and the game's words and their meanings. A <bdi> may hold "Computer", so it is read.
    const AS_TYPED = "script, noscript, textarea, code, [translate=no]:not(bdi), body [lang]";
    const told = new Set();
    function* texts(element) {
        for (const name of LABELS) yield element.getAttribute(name);
        if (element.matches(META)) yield element.content;
        if (element.closest(AS_TYPED)) return;
        for (const node of element.childNodes) if (node instanceof Text) yield node.data;
        for (const inner of element.content?.querySelectorAll?.("*") ?? []) yield* texts(inner);
    }
    function look() {
        if (document.readyState === "loading") return;
        const all = [...document.querySelectorAll("*")].flatMap(one => [...texts(one)]);
        const fresh = all.filter(text => text && !told.has(text) && told.add(text));
        if (fresh.length) reportText(fresh);
    }
    const kinds = { subtree: true, childList: true, characterData: true, attributeFilter: LABELS };
    new MutationObserver(look).observe(document, kinds);
    addEventListener("DOMContentLoaded", look);
}"""
ADDRESS = r"https?://\S+|\S+@\S+"
PROPER_NAMES = {"The Word Game"}
# All that players have been named or have typed. The server's own words must never be in these.
TYPED = """
import json
columns = {
    User: "username",
    Player: "guest_name",
    Member: "nickname",
    Club: "name",
    Quiz: "title",
    Round: "hint",
    WordList: "title",
}
print(json.dumps([text for model, column in columns.items()
    for text in model.objects.values_list(column, flat=True)]))
"""
# Refused lines are not stored, and stored chat has the quick phrases, which must be translated.
CHAT = "that was a **** guess, and you know it"
ALSO_TYPED = {
    "passing_on_a_list": ["Spelling test for week 3", "caterpillar", "ice cream"],
    "chat": ["Steady on", CHAT, *re.findall(r"\w+", CHAT)],
    "strangers": ["Hello from Leeds"],
}


def credited():
    for language in languages().values():
        yield language.definitions
        for credit in language.credits:
            yield from (credit.name, credit.licence, *credit.authors)


def escapes(texts, server, also_typed):
    """The texts that have a Latin word which is not rightly the same in every language."""
    typed = [*json.loads(server.shell(TYPED)), *also_typed]
    names = sorted(filter(None, {*PROPER_NAMES, *credited(), *typed}), key=len, reverse=True)
    excused = re.compile(rf"{ADDRESS}|(?<![a-z])(?:{'|'.join(map(re.escape, names))})(?![a-z])")
    # A board's heading splits a name, so that its first word can give way.
    halves = {word for name in typed if len(words := name.split()) == 2 for word in words}
    return [text for text in sorted(texts - halves) if re.search("[a-z]", excused.sub("", text))]


@pytest.fixture(scope="session")
def pseudo_server(tmp_path_factory, push_service):
    settings = ROOMY_LIMITS | QUICK_PASSWORDS | {"WORDGAME_PUSH_HOSTS": push_service.host}
    folder = tmp_path_factory.mktemp("pseudo")
    with ServerWithConsole(folder, "tests.support.in_pseudo", **settings) as server:
        yield server


@pytest.fixture
def running_server(pseudo_server):
    return pseudo_server


@pytest.mark.parametrize("tour", PLAYERS_TOURS)
def test_no_text_has_escaped_the_catalogues(tour, sightsee, server):
    seen = set()

    def watched(**options):
        person = sightsee(language=PSEUDO, **options)
        person.context.expose_function("reportText", seen.update)
        person.context.add_init_script(WATCH)
        return person

    for _, person in tour(watched, server):
        person.page.wait_for_load_state()
    assert seen
    escaped = escapes(seen, server, ALSO_TYPED.get(tour.__name__, []))
    assert not escaped, "\n".join(map(repr, escaped))
