"""The view is what `view_types.py` declares, on the server and on the page."""

from dataclasses import replace

import msgspec
import pytest

from games.models import Seat
from games.room.changes import changing
from games.room.view_types import View
from games.rules import Ending, Reason
from scripts import build_view_types
from tests.support.players import LocalPlayer, Match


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


def test_only_the_player_in_danger_is_warned(ada):
    match = Match(ada, LocalPlayer(), ("clerk", "clerk"))
    assert match.first.guess(match.code, "clear")["opponent_close"] is None
    assert match.second.view(match.code)["opponent_close"] == "just_now"


def test_a_verdict_is_only_for_a_first_try_with_no_hints(ada):
    def solve(code):
        return ada.guess(code, Seat.objects.get(game__code=code, index=1).secret)["verdict"]

    alone, helped = (ada.create("solo", rules="counts")["code"] for _ in range(2))
    ada.do(helped, "hint")
    lost = ada.create("computer", level=1)["code"]
    ada.lock(lost, "xylyl")
    ada.do(lost, "leave")
    second_try = ada.do(lost, "keep_solving")["continuation"]["code"]
    lesson = ada.submit("/learn", {}).headers["Location"].rpartition("/")[2]
    assert solve(alone) == {"grade": "brilliant", "why": "under_par"}
    assert [solve(code) for code in (helped, second_try, lesson)] == [None] * 3
