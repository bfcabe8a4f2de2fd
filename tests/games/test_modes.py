from dataclasses import replace

import pytest

from games.modes import TRAITS, Mode
from tests.support.players import Match, error_of


def test_every_mode_has_its_traits():
    assert list(TRAITS) == list(Mode)


@pytest.mark.parametrize(
    ("mode", "title", "traits"),
    [
        ("online", "Online duel", {"joinable", "remote", "chat", "on_record"}),
        ("computer", "Computer, level 2", {"has_levels", "hints"}),
        ("local", "Pass & Play", {"shared_device"}),
        ("solo", "Colours practice", {"solo", "hints"}),
    ],
)
def test_the_view_carries_them(ada, mode, title, traits):
    view = ada.create(mode)
    held = {name for name, holds in view["traits"].items() if holds}
    assert (view["title"], view["puzzle"]) == (title, mode == "solo")
    assert held == traits | {"rematch", "expires", "on_request"}


@pytest.mark.parametrize(("rules", "puzzle"), [("counts", False), ("colours", True)])
def test_the_two_dailies_are_one_mode_which_only_their_own_route_starts(ada, rules, puzzle):
    view = ada.post("/api/daily", {"rules": rules}).json()
    assert (any(view["traits"].values()), view["puzzle"]) == (False, puzzle)
    assert error_of(ada.post("/api/games", {"mode": "daily", "rules": rules})) == "bad_request"


def test_a_change_to_the_table_alone_changes_the_game(match, monkeypatch):
    quiet = replace(TRAITS[Mode.ONLINE], chat=False, on_record=False, rematch=False, expires=False)
    monkeypatch.setitem(TRAITS, Mode.ONLINE, quiet)
    assert match.host.refused(match.code, "chat", text="hi") == "not_available"
    assert match.finish()["can"] == []
    assert (match.first.me()["karma"], match.first.me()["played"]) == (0, 0)

    endless = Match(match.host, match.friend)
    assert endless.friend.view(endless.code)["expires_at"] is None
    assert endless.host.refused(endless.code, "claim") == "cannot_claim"
    assert endless.friend.view(endless.code)["opponent"]["arrived"]
    assert endless.code in endless.host.get("/").text
