"""The view is what `view_types.py` declares, on the server and on the page."""

from dataclasses import replace

import msgspec
import pytest

from games.room.changes import changing
from games.room.view_types import View
from games.rules import Ending, Reason
from scripts import build_view_types


def assert_declared(view):
    """Converting checks each type, and drops any field that is not declared."""
    assert msgspec.convert(view, View) == view


@pytest.mark.parametrize("mode", ["online", "computer", "local", "solo"])
def test_a_new_game(ada, mode):
    assert_declared(ada.create(mode))


def test_a_duel_from_its_first_guess_to_its_rematch(match):
    assert_declared(match.first.guess(match.code, "crane"))
    assert_declared(match.second.guess(match.code, match.first_secret))
    assert_declared(match.first.do(match.code, "rematch"))


@pytest.mark.parametrize("reason", Reason)
def test_every_ending(match, reason):
    with changing(match.code) as room:
        room.duel = replace(room.duel, ending=Ending(reason, room.now, winner=0))
    assert_declared(match.host.view(match.code))


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_a_daily_in_play_and_over(ada, rules):
    code = ada.post("/api/daily", {"rules": rules}).json()["code"]
    assert_declared(ada.guess(code, "xylyl"))
    assert_declared(ada.do(code, "leave"))


def test_the_pages_types_are_up_to_date():
    written = build_view_types.TARGET.read_text()
    assert written == build_view_types.declarations(), "Run scripts/build_view_types.py"
