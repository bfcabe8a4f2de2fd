import re
from html import unescape

import pytest

from tests.support.accounts import sign_up
from tests.support.groups import Club, Quiz, Race
from tests.support.notices import add_page

ORIGIN = "https://words.test"
NOINDEX = '<meta name="robots" content="noindex">'


@pytest.fixture(autouse=True)
def _public(settings):
    settings.PUBLIC_ORIGIN = ORIGIN


def canonical(page):
    found = re.search(r'<link rel="canonical" href="([^"]+)">', page.text)
    return found and unescape(found[1])


@pytest.mark.parametrize("strangers", [True, False])
def test_the_sitemap_lists_only_pages_that_may_be_indexed(admin_client, ada, settings, strangers):
    settings.STRANGERS, settings.WORD_LANGUAGES = strangers, ["en", "es"]
    for address in ("/terms", "/правила", "/privacy"):
        add_page(admin_client, address)
    links = re.findall(r"<loc>(.*?)</loc>", ada.get("/sitemap.xml").text)
    paths = [link.removeprefix(ORIGIN) for link in links]
    assert {"/", "/learn", "/about", "/privacy", "/terms", "/daily?language=es"} <= set(paths)
    assert len(set(paths)) == len(paths)
    assert ("/leaderboard" in paths) == strangers
    for path in paths:
        page = ada.get(path)
        assert (page.status_code, canonical(page)) == (200, ORIGIN + path)
        assert NOINDEX not in page.text
        assert "X-Robots-Tag" not in page


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("/?utm_source=chat&language=es", "/"),
        ("/daily?fbclid=1&language=es", "/daily?language=es"),
        ("/daily?language=en", "/daily"),
        ("/Terms/?utm_source=chat", "/terms"),
    ],
)
def test_a_canonical_address_keeps_only_what_changes_the_page(admin_client, ada, path, meant):
    add_page(admin_client, "/terms")
    assert canonical(ada.get(path)) == ORIGIN + meant


def test_everything_else_is_noindex(ada, ben):
    sign_up(ada, "ada")
    room = f"/g/{ada.create()['code']}"
    groups = [kind(ada).page for kind in (Club, Race, Quiz)]
    others = ["/u/ada", "/profile", "/list/new", "/accounts/login/", "/join?code=x", "/nowhere"]
    for path in [room, *groups, *others, "/daily/2020-01-01", "/daily?language=xx"]:
        page = ben.get(path)
        assert (page["X-Robots-Tag"], NOINDEX in page.text) == ("noindex", True), path
        assert not canonical(page)
    for path in ("/api/me", "/admin/", "/offline"):
        assert ben.get(path)["X-Robots-Tag"] == "noindex"


def test_robots_may_fetch_anything_so_that_invites_unfurl(ada):
    robots = ada.get("/robots.txt")
    assert robots["Content-Type"].startswith("text/plain")
    assert robots.text == f"User-agent: *\nAllow: /\n\nSitemap: {ORIGIN}/sitemap.xml\n"


def test_a_closed_site_stays_out_of_search_engines(admin_client, ada, settings):
    add_page(admin_client, "/terms")
    settings.BY_INVITATION = True
    assert ada.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert admin_client.get("/sitemap.xml").status_code == 404
    for path in ("/", "/about", "/terms"):
        page = admin_client.get(path)
        assert (page.status_code, page["X-Robots-Tag"], canonical(page)) == (200, "noindex", None)
        door = ada.get(path)
        assert (door.status_code, door["X-Robots-Tag"]) == (403, "noindex")
