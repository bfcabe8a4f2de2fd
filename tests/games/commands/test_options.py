import pytest

from games.models import Game, Seat
from tests.support.accounts import sign_up
from tests.support.players import Match, error_of

CLASSIC = {"equal_turns": False, "secrets": "any", "time_control": None, "rated": False}


def options_in(view):
    return {name: view[name] for name in CLASSIC}


def test_a_game_with_no_options_is_the_classic_one(ada):
    view = ada.create()
    assert (options_in(view), view["clock"], view["begin_by"]) == (CLASSIC, None, None)
    assert ada.lock(view["code"], "xylyl")["you"]["secret"] == "xylyl"


@pytest.mark.parametrize(
    ("mode", "name", "value"),
    [
        ("online", "equal_turns", "yes"),
        ("online", "rated", 1),
        ("online", "secrets", "rare"),
        ("online", "secrets", None),
        ("online", "clock", "slow"),
        ("online", "clock", 60),
        ("online", "clock", {}),
        ("online", "clock", {"seconds": 4}),
        ("online", "clock", {"seconds": 3601}),
        ("online", "clock", {"seconds": 60.5}),
        ("online", "clock", {"seconds": 10**30}),
        ("online", "clock", {"seconds": 60, "increment": -1}),
        ("online", "clock", {"seconds": 60, "increment": 301}),
        ("solo", "equal_turns", True),
        ("solo", "secrets", "common"),
        ("local", "clock", "brisk"),
        ("computer", "clock", {"seconds": 60}),
        ("computer", "rated", True),
    ],
)
def test_a_bad_option_is_named(ada, mode, name, value):
    response = ada.post("/api/games", {"mode": mode, name: value})
    assert (response.status_code, error_of(response)) == (400, "bad_request")
    assert name in response.json()["error"]["message"]
    assert not Game.objects.exists()


@pytest.mark.parametrize("clock", [(5, 0), (3600, 300)])
def test_the_limits_of_a_clock_are_allowed(ada, clock):
    control = dict(zip(("seconds", "increment"), clock, strict=True))
    assert ada.create(clock=control)["time_control"] == control


def test_a_form_sends_options_as_text(ada):
    form = {"mode": "online", "equal_turns": "true", "secrets": "common", "clock": "relaxed"}
    view = ada.get("/api/games" + ada.submit("/new", form).url.removeprefix("/g")).json()
    assert options_in(view) == {
        "equal_turns": True,
        "secrets": "common",
        "time_control": {"seconds": 900, "increment": 30},
        "rated": False,
    }


def test_common_secrets_refuse_other_real_words_and_take_no_seat(ada, ben):
    code = ada.create(secrets="common")["code"]
    rare, crude, guess_only = "xylyl", "bitch", "abada"
    for word in (rare, crude, guess_only, " XYLYL "):
        assert ben.refused(code, "lock", word=word) == "too_rare"
    assert ben.refused(code, "lock", word="zzzzz") == "not_a_word"
    assert ada.view(code)["opponent"] is None
    ada.lock(code, "books")
    mover = ben if ben.lock(code, "crane")["your_turn"] else ada
    assert mover.guess(code, rare)["you"]["guesses"][0]["word"] == rare


def test_a_page_can_ask_before_a_rare_word_is_locked(ada):
    code = ada.create()["code"]
    assert ada.refused(code, "lock", word="xylyl", ask_if_rare=True) == "rare_word"
    assert not ada.view(code)["you"]["locked"]
    locked = ada.lock(code, "xylyl")
    assert ada.do(code, "lock", word="xylyl", ask_if_rare=True)["version"] == locked["version"]


@pytest.mark.parametrize(("mode", "word"), [("online", "books"), ("computer", "xylyl")])
def test_it_is_not_asked_of_a_known_word_or_for_the_computers_sake(ada, mode, word):
    code = ada.create(mode)["code"]
    assert ada.do(code, "lock", word=word, ask_if_rare=True)["you"]["locked"]


def test_a_rated_game_is_for_accounts_on_both_sides(ada, ben):
    refused = ada.post("/api/games", {"mode": "online", "rated": True})
    assert (refused.status_code, error_of(refused)) == (403, "sign_in_needed")
    sign_up(ada, "ada")
    view = ada.create(rated=True, equal_turns=False)
    assert options_in(view) == CLASSIC | {"equal_turns": True, "secrets": "common", "rated": True}
    code = view["code"]
    assert ben.get(f"/g/{code}").status_code == 200
    assert ben.refused(code, "lock", word="crane") == "sign_in_needed"
    assert Seat.objects.get(index=1).player is None
    sign_up(ben, "ben")
    assert ben.lock(code, "crane")["rated"]


def test_a_rated_game_has_a_whole_day_however_late_it_begins(clock, ada, ben):
    sign_up(ada, "ada")
    sign_up(ben, "ben")
    code = ada.create(rated=True)["code"]
    ada.lock(code, "plumb")
    clock.jump(hours=23)
    assert ben.lock(code, "clerk")["expires_at"] == "2027-03-03T11:00:00Z"
    clock.jump(hours=2)
    assert ben.lock(code, "clerk")["expires_at"] == "2027-03-03T11:00:00Z"


def test_a_rematch_keeps_the_options_and_fills_the_clocks(ada, ben):
    sign_up(ada, "ada")
    sign_up(ben, "ben")
    match = Match(ada, ben, rated=True, clock="brisk")
    ended = ada.do(match.code, "leave")
    again = ben.view(ada.do(match.code, "rematch")["rematch"]["code"])
    assert options_in(again) == options_in(ended)
    assert again["clock"] == {"you": 300_000, "opponent": 300_000, "running": None}
