"""What a chat app shows for a link."""

import re

import pytest

from tests.support.accounts import sign_up
from tests.support.pages import unfurled
from tests.support.players import Match


def preview_of(page):
    return re.findall(r'(?:<title>|(?:og:title|description)" content=")([^<"]*)', page.text)


@pytest.mark.parametrize(
    ("options", "title"), [({"days": 3}, "A slow word duel"), ({}, "A word duel")]
)
def test_a_game_with_two_players_is_previewed_as_a_game(ada, ben, eve, options, title):
    page = eve.get(f"/g/{Match(ada, ben, **options).code}")
    preview = preview_of(page)
    assert title in preview
    assert not re.search("full|Pick a secret", " ".join(preview))
    assert not [player for player in (ada, ben) if player.me()["name"] in page.text]
    assert (page.status_code, "<h1>This room is full" in page.text) == (403, True)


def test_the_preview_of_an_invite_gives_its_pace(ada, eve):
    preview = " ".join(preview_of(eve.get(f"/g/{ada.create(days=3)['code']}")))
    assert "to a slow word duel" in preview
    assert "3 days for each move" in preview


def test_an_invite_names_only_a_host_who_chose_a_name(ada, eve):
    path = f"/g/{ada.create()['code']}"
    assert ada.me()["name"] not in eve.get(path).text.partition("</head>")[0]
    ada.post("/api/me/name", {"name": "Ada L"})
    assert "Guest Ada L challenges you to a word duel" in preview_of(eve.get(path))
    sign_up(ada, "Lovelace")
    assert "Lovelace challenges you to a word duel" in preview_of(eve.get(path))


def test_no_two_kinds_of_link_have_one_preview(match, eve):
    ada = match.host
    match.finish()
    codes = [
        match.code,
        ada.create()["code"],
        ada.create(days=3)["code"],
        ada.create(opponent_from=match.code)["code"],
        ada.do(match.code, "rematch")["rematch"]["code"],
    ]
    pages = ["/", "/learn", "/how-to-play", "/daily", "/daily/2026-01-02", "/colours"]
    previews = [unfurled(eve.get(path)) for path in [*pages, *(f"/g/{code}" for code in codes)]]
    assert len({preview["title"] for preview in previews}) == len(previews)
    # The two dailies share theirs, and a live duel's invites share the home page's.
    assert len({preview["description"] for preview in previews}) == 7
    # Pictures have no words, so they tell apart only the two kinds of clue.
    pictures = {preview["image"] for preview in previews}
    assert [eve.get(picture)["Content-Type"] for picture in pictures] == ["image/png"] * 2
