"""A program written against a release keeps working."""

import re
from functools import reduce
from importlib import import_module

import pytest
from django.urls import is_valid_path

from accounts.models import Player
from daily.receivers import move_days
from games.models import Game
from games.upkeep.account_changes import forfeit_online_games, vacate_seats
from tests.support import dailies
from tests.support.releases import program
from tests.support.releases.recordings import differences, read_json, surface_of
from tests.support.releases.surface import parameters
from tests.support.server import ROOT, Server

SAMPLES = {"date": "2026-06-10", "uidb36": "1"}


def takes_the_same_calls(then, now):
    def named(listed):
        return {one.strip("*="): one for one in listed if "..." not in one}

    def by_position(listed):
        return [one.rstrip("=") for one in listed if not one.startswith("*")]

    old, new = named(then), named(now)
    return (
        by_position(now)[: len(by_position(then))] == by_position(then)
        and all(one in now for one in then if "..." in one)
        and all(name in new for name in old)
        and all(one.endswith("=") or old.get(name, "=")[-1] != "=" for name, one in new.items())
    )


@pytest.mark.parametrize(
    ("now", "works"),
    [
        (["a", "b=", "*c"], True),
        (["a=", "b=", "d=", "*c", "*e="], True),
        (["a", "b=", "c="], True),
        (["a", "b", "*c"], False),
        (["b=", "a", "*c"], False),
        (["a", "*b=", "*c"], False),
        (["a", "b="], False),
        (["a", "b=", "*c", "*d"], False),
    ],
)
def test_which_changes_of_arguments_break_a_caller(now, works):
    assert takes_the_same_calls(["a", "b=", "*c"], now) is works


def test_python_names_import_from_their_old_paths_and_take_their_old_arguments(release):
    broken = []
    for path, then in read_json(release, "surface")["python"].items():
        module, name = path.split(":")
        if module == "config.celery":  # It needs Redis to load. The next test loads it.
            continue
        try:
            thing = reduce(getattr, name.split("."), import_module(module))
        except (AttributeError, ImportError):
            broken.append(f"{path} is gone")
            continue
        if then is not None and not takes_the_same_calls(then, parameters(thing)):
            broken.append(f"{path} took {then} and takes {parameters(thing)}")
    assert broken == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("remove", [forfeit_online_games, vacate_seats])
def test_forfeiting_needs_no_transaction_from_its_caller(match, remove):
    remove(Player.objects.first())
    assert Game.objects.get().status == "finished"


@pytest.mark.django_db(transaction=True)
def test_moving_days_needs_no_transaction_from_its_caller(ada):
    dailies.begin(ada)
    guest, player = Player.objects.get(), Player.objects.create()
    move_days(guest, player)
    assert (guest.attempts.count(), player.attempts.count()) == (0, 1)


def test_settings_flags_refusals_tasks_and_metrics_keep_their_names_and_defaults(release):
    then = read_json(release, "surface")["offered"]
    assert list(differences(then, surface_of(ROOT)["offered"])) == []


def test_addresses_still_lead_somewhere(release):
    addresses = [
        re.sub(r"<(?:\w+:)?(\w+)>", lambda part: SAMPLES.get(part[1], "K7QM2XWD"), pattern)
        for pattern in read_json(release, "surface")["addresses"]
    ]
    assert [address for address in addresses if not is_valid_path(address)] == []


def test_routes_commands_and_frames_answer_as_they_did(release, tmp_path):
    with Server(tmp_path) as server:
        assert list(differences(read_json(release, "program"), program.run(server))) == []
