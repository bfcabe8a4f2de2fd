"""Notes and the practice record, which follow a player and reach nobody else."""

import pytest

from games.lifecycle import tidy
from games.models import Notes
from tests.support.accounts import delete_profile, record, sign_in, sign_up
from tests.support.games import start_computer_game
from tests.support.players import LocalPlayer, Match, error_of

PAD = {
    "noted": ["q", "z"],
    "crossed": ["x"],
    "slots": [{"letter": "q", "extra": False}, None],
    "ordersOpen": True,
    "frame": "q____",
    "typed": "uixy",
}


def write(player, code, pad=PAD, revision=0):
    return player.post(
        f"/api/games/{code}/notes", {"pad": pad, "revision": revision, "device": "a"}
    )


def read(player, code):
    return player.get(f"/api/games/{code}/notes")


def test_notes_reach_the_players_other_device_and_nobody_else(match, ada, ben, eve):
    version = ben.view(match.code)["version"]
    assert write(ada, match.code).json()["saved"]
    sign_up(ada, "ada")
    phone = LocalPlayer()
    sign_in(phone, "ada")
    assert read(phone, match.code).json() == {"pad": PAD, "revision": 1, "devices": {"a": 1}}
    assert read(ben, match.code).json() == {"pad": None, "revision": 0, "devices": {}}
    assert error_of(read(eve, match.code)) == error_of(write(eve, match.code)) == "room_full"
    assert ben.view(match.code)["version"] == version + 1  # For her new name alone.
    match.finish()
    for path in (f"/g/{match.code}", f"/api/games/{match.code}/review", "/profile/export"):
        assert "uixy" not in ben.get(path).text
    assert ada.get("/profile/export").json()["notes"] == [{"room": match.code, "pad": PAD}]


def test_a_device_that_is_behind_overwrites_nothing(match, ada):
    write(ada, match.code)
    late = write(ada, match.code, {}).json()
    assert (late["pad"], late["revision"], late["saved"]) == (PAD, 1, False)
    assert write(ada, match.code, {}, revision=1).json()["pad"]["noted"] == []


@pytest.mark.parametrize(
    "pad", [None, {"noted": ["<b>"]}, {"typed": "toolong"}, {"frame": "\0"}, {"noted": ["a"] * 99}]
)
def test_only_notes_can_be_stored(match, ada, pad):
    assert error_of(write(ada, match.code, pad)) == "bad_request"


def test_notes_are_in_the_games_own_letters_and_length(ada):
    code = ada.create("solo", rules="counts", language="ru", length=7)["code"]
    wrong = {"noted": ["q"], "crossed": ["ё"], "slots": [{"letter": "q"}], "frame": "я____"}
    for field, value in [*wrong.items(), ("typed", "я" * 8), ("typed", "q")]:
        assert f"pad.{field}" in write(ada, code, {field: value}).json()["error"]["message"]
    pad = {"noted": [*ada.view(code)["alphabet"]], "frame": "я______", "typed": "блокам"}
    assert pad.items() <= write(ada, code, pad).json()["pad"].items()


def test_none_are_kept_before_the_game_or_on_a_shared_device(ada):
    assert error_of(write(ada, ada.create()["code"])) == "not_started"
    assert error_of(read(ada, ada.create("local")["code"])) == "not_available"


def test_they_go_with_their_player_or_long_after_the_game(clock, ada, ben):
    over, going = Match(ada, ben), Match(ada, ben, days=7)
    for player in (ada, ben):
        write(player, over.code), write(player, going.code)
    clock.jump(days=91)
    assert tidy()["notes deleted"] == 2
    delete_profile(ada)
    assert Notes.objects.get().seat.index == 1


def test_the_practice_record_is_the_servers_too_and_apart_from_the_online_one(clock, ada, ben):
    won = start_computer_game(ada, level=1)
    ada.guess(won, "clerk")
    first = ada.get("/api/practice").json()
    clock.jump(minutes=1)
    helped = start_computer_game(ada, level=3)
    ada.do(helped, "hint"), ada.guess(helped, "clerk")
    solo = ada.create("solo", rules="counts")["code"]
    for code in (solo, ada.create("solo")["code"], Match(ada, ben).code):
        ada.do(code, "leave")

    assert {code: game["score"] for code, game in first["games"].items()} == {won: 1}
    more = ada.get("/api/practice", data={"since": first["until"]}).json()
    brief = {code: (g["record"], g["won"], g["score"]) for code, g in more["games"].items()}
    assert (brief, more["total"]) == ({helped: ("3", True, None), solo: ("solo", False, None)}, 3)
    assert record(ada)[:3] == (0, 1, 1)
    assert ben.get("/api/practice").json()["games"] == {}


@pytest.mark.parametrize("since", ["", "soon", "2027-01-01T00:00:00", "0001-01-01T00:00:00+14:00"])
def test_a_bad_cursor_is_refused(ada, since):
    ada.create()
    assert error_of(ada.get("/api/practice", data={"since": since})) == "bad_request"
