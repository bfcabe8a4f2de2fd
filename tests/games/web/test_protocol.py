"""The names, shapes and defaults that outside programs are written against."""

import json
from pathlib import Path

import platformdirs
import pytest

from config import environment
from config.management.commands import serve
from games.models import Game
from tests.support.players import Match


def only(found, wanted):
    """`found` without the fields that `wanted` does not name: more may be added freely."""
    if not isinstance(wanted, dict):
        return found
    return {name: only(found[name], value) for name, value in wanted.items()}


def test_the_view_of_a_game_in_progress(clock, ada, ben):
    code = Match(ada, ben).code
    Game.objects.update(starter=0)
    for mine, theirs in (("BANJO", "crane"), ("baker", "moist")):
        ada.guess(code, mine)
        ben.guess(code, theirs)
    expected = {
        "code": code,
        "version": 7,
        "mode": "online",
        "rules": "counts",
        "status": "playing",
        "your_turn": True,
        "expires_at": "2027-03-02T12:00:00Z",
        "you": {
            "name": ada.me()["name"],
            "secret": "plumb",
            "guesses": [{"word": "banjo", "clue": 0}, {"word": "baker", "clue": 3}],
            "proven": {"e": 1, "k": 1, "r": 1},
            "absent": ["a", "b", "j", "n", "o"],
        },
        "opponent": {
            "name": ben.me()["name"],
            "locked": True,
            "guesses": [{"word": "crane", "clue": 0}, {"word": "moist", "clue": 1}],
        },
        "result": None,
    }
    view = ada.view(code)
    assert only(view, expected) == expected
    assert "secret" not in view["opponent"]
    manual = (Path(__file__).parents[3] / "docs/api.md").read_text(encoding="utf-8")
    assert json.loads(manual.split("```json")[1].split("```")[0]).keys() == view.keys()
    assert set(view["can"]) >= {"guess", "leave", "chat"}
    assert set(view["can"]) - set(ben.view(code)["can"]) == {"guess"}


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_a_daily_with_no_date_is_todays_in_utc_wherever_the_player_is(clock, ada, rules):
    ada.client.cookies["utc_offset"] = "840"
    assert ada.post("/api/daily", {"rules": rules}).json()["daily"]["date"] == "2027-03-01"


def test_serve_listens_on_this_machine_only_unless_told_otherwise():
    options = serve.Command().create_parser("wordgame", "serve").parse_args([])
    assert (options.host, options.port, options.no_migrate) == ("127.0.0.1", 8000, False)


def test_data_goes_in_the_platforms_user_folder_by_default(monkeypatch, tmp_path):
    monkeypatch.delenv("WORDGAME_DATA_DIR")
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda name: str(tmp_path / name))
    assert environment.data_dir() == tmp_path / "wordgame"
