"""Each mail, and each page that links lead to, in each language and with awkward names."""

import html
import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from allauth.account.adapter import get_adapter
from allauth.core.context import request_context

from accounts.models import Player, User
from tests.support import dailies
from tests.support.accounts import sign_up
from tests.support.catalogues import TRANSLATED, reads
from tests.support.groups import Club, Quiz, Race
from tests.support.lists import save
from tests.support.players import MISSES, Match

AWKWARD = '<x>"&%(name)s %'
FAULTS = {
    "unescaped": r"<x>",
    "escaped twice": r"&amp;(amp|lt|quot|#x27);",
    "markup as text": r"&lt;/?(strong|bdi|span|b|a|time)\b",
    "a value left out": r"(?<!amp;)(?<!u0026)%\(\w+\)s",
    "a decimal comma": r' (c?[xy]\d?|width|height|value|max|data-[\w-]+)="\d+,\d+%?"',
}


def kind_of(path):
    """Of the days in an archive, one will do."""
    return re.sub(r"\d{4}-\d\d-\d\d", "", path)


def pages_from(player, *paths):
    to_visit, seen = [*paths], set()
    while to_visit:
        if kind_of(path := to_visit.pop()) in seen:
            continue
        seen.add(kind_of(path))
        page = player.get(path)
        if page["Content-Type"].startswith("text/html"):
            yield path, page.text
            links = re.findall(r'<a [^>]*?href="([^":]+)"', page.text)
            to_visit += [urlsplit(urljoin(path, html.unescape(link))).path for link in links]


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_page_is_garbled(settings, ada, ben, language):
    settings.SITE_NAME = AWKWARD
    reads(ada, language), reads(ben, language)
    sign_up(ada, "Ada")
    match = Match(ada, ben)
    for word in MISSES[:2]:
        match.first.guess(match.code, word), match.second.guess(match.code, word)
    match.finish()
    club = Club(ada, ben, name=AWKWARD)
    quiz = Quiz(ada, ben, words=[("clerk", AWKWARD), "plumb"], title=AWKWARD)
    race = Race(ada, ben)
    for group in club, quiz, race:
        group.do(ben, "nickname", nickname=AWKWARD)
    quiz.play(ben, "clerk", misses=1)
    dailies.win(ada), dailies.win(ben)
    paths = ["/", club.page, quiz.page, race.page, f"/g/{match.code}/review"]
    paths.append(save(ada, f"apple - {AWKWARD}", title=AWKWARD))

    pages = [*pages_from(ada, *paths), *pages_from(ben, quiz.page)]
    assert len(pages) > 50
    found = [
        (path, fault, text[max(0, place.start() - 60) : place.end() + 20])
        for path, text in pages
        for fault, pattern in FAULTS.items()
        if (place := re.search(pattern, text))
    ]
    assert found == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_mail_about_an_account_is_garbled(db, settings, rf, mailoutbox, language):
    settings.SITE_NAME = AWKWARD
    user = User.objects.create(username="Ada")
    Player.objects.update_or_create(user=user, defaults={"page_language": language})
    facts = {"user": user, "asker": user, "rivals": ["Ben", "Cy"], "provider": {"name": "GitHub"}}
    facts |= {"name": "Ada", "from_email": "o'hara@example.com", "signup": True}
    facts |= {"activate_url": "/a", "password_reset_url": "/b"}
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    subjects = [path.relative_to(folder).as_posix() for path in folder.rglob("*_subject.txt")]
    with request_context(rf.get("/")):
        for name in subjects:
            get_adapter().send_mail(name.removesuffix("_subject.txt"), "ada@example.com", facts)

    assert len(mailoutbox) == len(subjects) > 10
    for mail in mailoutbox:
        assert AWKWARD in mail.subject
        assert AWKWARD in mail.body
        rest = f"{mail.subject} {mail.body}".replace(AWKWARD, "")
        assert not re.search(r"&#?\w+;|%\(|\b(your|the)\b", rest, re.IGNORECASE)
