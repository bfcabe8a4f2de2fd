"""Released names at their old paths. `tests/releases` checks that none is missing."""

import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name
from unittest import mock

import pytest

from games.moved import MOVED
from games.room import creating
from tests.support.server import ROOT

OLD_PROGRAM = """
import django
django.setup()
import games
assert games.view.view_for
import games.services
from games import rematch, throttle
from games.broadcast import *
from games.commands import Command, command
from games.room import Room, game_ended
print(games.services.PUZZLE_GUESSES, seat_group("CODE", 1), rematch.rematch.__name__, Room.__name__)
"""


def test_each_old_path_gives_the_very_object_that_the_game_uses():
    assert [old for old, new in MOVED.items() if resolve_name(old) is not resolve_name(new)] == []


def test_every_form_of_import_works_in_a_new_process():
    done = subprocess.run(
        [sys.executable, "-c", OLD_PROGRAM], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout == "6 seat.CODE.1 rematch Room\n", done.stderr


def test_a_patch_at_an_old_path_reaches_the_game_and_is_undone(ada):
    original = creating.random_word
    with mock.patch("games.services.random_word", return_value="plumb"):
        code = ada.create("solo")["code"]
    assert ada.guess(code, "plumb")["status"] == "finished"
    assert creating.random_word is original


def test_what_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("games.nothing")
    for split in ("games.services", "games.room"):
        assert not hasattr(import_module(split), "nothing")
