"""The pseudo-language is in Greek letters, so a Latin word has escaped the catalogues."""

import re

import pytest

from tests.support.browser.tours import PLAYERS_TOURS
from tests.support.catalogues import PSEUDO
from tests.support.console import ServerWithConsole
from tests.support.server import QUICK_PASSWORDS, ROOMY_LIMITS

# It reports all that a page ever holds, shown or hidden, and so toasts and announcements too.
WATCH = """if (!location.pathname.startsWith("/admin/")) {
    const LABELS = ["aria-label", "aria-valuetext", "alt", "label", "placeholder", "title"];
    const META = "[name=description], [property$=title], [property$=description], [property$=alt]";
    // Names, and the words of the game.
    const AS_TYPED = "script, noscript, textarea, code, bdi, [translate=no], body [lang]";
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
# What is rightly the same in every language: addresses, and what the tours' players type.
UNTRANSLATED = re.compile(r"The Word Game|https?://\S+|\S+@\S+|ada\d+")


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
def test_no_text_has_escaped_the_catalogues(tour, visit, server):
    seen = set()

    def watched(**options):
        person = visit(language=PSEUDO, **options)
        person.context.expose_function("reportText", seen.update)
        person.context.add_init_script(WATCH)
        return person

    for _, person in tour(watched, server):
        person.page.wait_for_load_state()
    assert seen
    escaped = [text for text in sorted(seen) if re.search("[a-z]", UNTRANSLATED.sub("", text))]
    assert not escaped, "\n".join(map(repr, escaped))
