"""What a chat app shows for a room's link."""

import re

import pytest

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
