import json

import pytest

from accounts.models import Player
from games.models import Game
from ladder.models import Seek
from tests.support.pages import text_of


def start_of(page):
    return json.loads(page.text.split('id="start" type="application/json">')[1].split("<")[0])


def test_a_link_preview_makes_no_guest_and_no_seek(ada):
    assert ada.client.head("/quick").status_code == 200
    page = ada.get("/quick?rules=colours")
    assert start_of(page) == {"rules": "colours", "language": "en", "asked": False}
    assert "Sign in to earn a rating" in text_of(page)
    assert not Player.objects.exists()
    assert not Seek.objects.exists()


def test_only_the_page_after_a_press_is_told_to_seek(ada):
    address = ada.submit("/quick", {"rules": "colours"}).url
    assert Player.objects.count() == 1
    assert start_of(ada.get(address)) == {"rules": "colours", "language": "en", "asked": True}
    assert not start_of(ada.get(address))["asked"]


def test_unknown_rules_are_refused_before_anything_is_made(ada):
    replies = [ada.submit(path, {"rules": "chess"}) for path in ("/quick", "/quick/practice")]
    replies.append(ada.get("/quick?rules=chess"))
    assert [reply.status_code for reply in replies] == [400] * 3
    assert not Player.objects.exists()


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_practice_is_against_the_computer_and_alone_loads_the_seek(ada, rules):
    address = ada.submit("/quick/practice", {"rules": rules}).url
    game = Game.objects.get()
    assert (game.mode, game.rules) == ("computer", rules)
    assert 'content="seek-bar"' in ada.get(address).text
    assert 'content="seek-bar"' not in ada.get(game.get_absolute_url()).text
    assert 'content="seek-bar"' not in ada.get(f"/g/{ada.create()['code']}?seeking").text


def test_only_a_known_reason_for_coming_back_is_passed_on(ada):
    assert ada.submit("/quick", {"after": "absent"}).url == "/quick?rules=counts&after=absent"
    assert ada.submit("/quick", {"after": "x" * 20_000}).url == "/quick?rules=counts"
