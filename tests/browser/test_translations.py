"""Pages in the reader's language."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.person import meet
from tests.support.catalogues import PLACES, RUSSIAN_GUESSES, said_in
from tests.support.players import MISSES, Match, RemotePlayer
from tests.support.server import ROOT
from tests.support.services import wait_until


def test_a_french_page_and_a_german_one_play_a_duel(visit):
    french, german = visit(language="fr"), visit(language="de")
    first, second = meet(french, german)
    for person, headline in (first, "Your turn"), (second, "Their turn"):
        expect(person("#headline")).to_have_text(said_in(person.language, headline))
    first.enter("zzzzz")
    english = {"fr": "anglais", "de": "Englisch"}[first.language]
    message = "That word is not in the %(language)s dictionary."
    refusal = said_in(first.language, message, language=english)
    expect(first.page.get_by_text(refusal).first).to_be_visible()
    first.click("Clear")
    first.click("Chat")
    first.click("Good luck!")
    expect(second("body")).to_contain_text(said_in(second.language, "Good luck!"))
    expect(second("body")).not_to_contain_text(said_in(first.language, "Good luck!"))


def test_the_language_is_changed_in_the_middle_of_a_game(duel):
    person = duel()
    person.play("crane")
    code = person.code
    person.click("Settings")
    person.page.get_by_role("link", name="Language").click()
    person.click("Русский")
    person.is_on("play")
    assert person.code == code
    expect(person("html")).to_have_attribute("lang", "ru")
    expect(person("#headline")).to_have_text(said_in("ru", "Your turn"))
    assert person.tile(0, 0).evaluate("tile => tile.closest('[lang]').lang") == "en"
    person.guess("clerk")


def test_the_scripts_have_russian_plurals(visit, server):
    match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
    person = open_as(visit(language="ru", size=(1280, 800)), match.first, match.code)
    for count, word in enumerate([*MISSES, "abbey"], start=1):
        match.first.guess(match.code, word), match.second.guess(match.code, word)
        if count in RUSSIAN_GUESSES:
            expect(person("#room")).to_contain_text(RUSSIAN_GUESSES[count])


@pytest.mark.parametrize("language", PLACES)
def test_the_scripts_have_the_servers_ordinals_and_the_browsers_region(visit, server, language):
    person, friend = visit(language=language), RemotePlayer(server.url)
    person.page.goto(f"/race/{friend.post('/api/races', {'nickname': 'Host'}).json()['code']}")
    source = ROOT / "static/js"
    person.page.route(
        "/source/**",
        lambda route: route.fulfill(path=source / route.request.url.split("/source/")[1]),
    )
    places = "import('/source/lib/format.js').then(({ ordinal }) => [1, 2, 11, 21].map(ordinal))"
    # Chromium on Linux may give such a tag, and no date can be written with it.
    tags = [f"{language}-US@posix", f"{language}-CH"]
    person.page.evaluate("value => Object.defineProperty(navigator, 'languages', { value })", tags)
    assert person.page.evaluate(places) == PLACES[language]
    assert person.page.evaluate("import('/source/lib/format.js').then(m => m.LOCALE)") == tags[1]


def test_the_offline_page_follows_a_change_of_language(visit, relay):
    person = visit(relay.url, service_workers="allow")
    person.page.goto("/")
    person.page.wait_for_function("() => navigator.serviceWorker.controller")
    person.page.goto("/language")
    kept = "caches.keys().then(names => names.filter(name => name.startsWith('offline-')))"
    english = person.page.evaluate(kept)
    person.click("Français")
    person("#more").wait_for()
    wait_until(lambda: english[0] not in person.page.evaluate(kept), "the new service worker")
    relay.cut()
    person.page.reload()
    expect(person("h1")).to_have_text(said_in("fr", "Cannot reach the game"))
