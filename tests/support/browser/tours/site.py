from django.conf import settings

from tests.support.browser.drawn import open_drawn
from tests.support.players import Match, RemotePlayer

# In Greek, so that it cannot be taken for a message that has no translation.
NOTICE = {"title": "Όροι", "text": "# Γεια\n- ένα\n- δύο\nΔες https://example.com/terms"}
DRAWN = {
    **{f"{status}.html": {} for status in (400, 429, 500, 503)},
    "hosting/notice.html": {"notice": NOTICE},
    "invitations/door.html": {"takes_codes": True, "has_tried": True},
    "invitations/invitation.html": {},
    "invitations/ended.html": {"why": "used_up"},
    "invitations/shut_out.html": {"player": {"name": "Ζωή"}, "may_switch": True},
}


def site(visit, server):
    person = visit()
    full = Match(RemotePlayer(server.url), RemotePlayer(server.url))
    paths = {
        "home": "/",
        "how-to-play": "/how-to-play",
        "words": "/words",
        "language": "/language",
        "credits": "/credits",
        "about": "/about",
        "privacy": "/privacy",
        "bad-code": "/join?code=abc",
        "not-found": "/nowhere",
        "room-full": f"/g/{full.code}",
    }
    for name, path in paths.items():
        person.page.goto(path)
        yield name, person
    for template, context in DRAWN.items():
        open_drawn(person, server, template, **context)
        yield template.removesuffix(".html").replace("/", "-"), person
    person.page.goto("/how-to-play")
    for fold in person("main summary").all():
        fold.click()
    yield "how-to-play-unfolded", person
    person.start("Play the computer")
    yield "choose-against-the-computer", person
    person.click("Change opponent")
    yield "opponents", person
    person.start("Challenge a Friend")
    person.click("Invite first")
    person.choose_options("Colours", "Equal turns", "Common secrets", time="relaxed")
    yield "waiting-room-with-options", person
    person.click("Options")
    yield "options", person
    person.page.goto("/")
    person("#more summary").click()
    yield "home-with-games", person
    person.click("Settings")
    yield "settings", person


def other_words(visit, server):
    person = visit(locale="pt-BR")
    # Or else the page would be in Portuguese too.
    cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": person.language, "url": server.url}
    person.context.add_cookies([cookie])
    person.page.goto("/")
    person("#language-offer").wait_for()
    yield "home-offering-a-language", person
    person = visit()
    person.page.goto("/words")
    person.page.get_by_label("Português").check()
    person.page.get_by_label("8", exact=True).check()
    person.click("Use these words")
    person.sees("eight-letter Portuguese words")
    yield "home-with-other-words", person
    person.start("Challenge a Friend")
    person.click("Invite first")
    yield "waiting-room-with-other-words", person


TOURS = [site, other_words]
