import pytest
from django.db import connection
from django.utils import translation

from games.commands import hints
from games.models import Game, Seat
from games.room.state import Room
from games.room.view import view_for
from tests.support.games import start_computer_game
from tests.support.players import RemotePlayer


def kinds(view):
    return [(hint["guess"], hint["kind"]) for hint in view["hints"]]


def test_hints_rise_in_three_steps_and_begin_again_after_a_guess(ada):
    code = start_computer_game(ada)
    view = ada.view(code)
    assert (view["hints"], view["assisted"], "hint" in view["can"]) == ([], False, True)
    for _ in range(3):
        view = ada.do(code, "hint")
    assert kinds(view) == [(1, "words_left"), (1, "letter"), (1, "guess")]
    assert (view["assisted"], "hint" in view["can"], view["your_turn"]) == (True, False, True)
    assert ada.do(code, "hint") == view

    ada.guess(code, "banjo")
    assert kinds(ada.do(code, "hint"))[3:] == [(2, "words_left")]
    assert ada.guess(code, "clerk")["assisted"]
    assert ada.refused(code, "hint") == "game_over"
    assert ada.get("/profile/export").json()["games"][0]["assisted"]
    assert not ada.view(ada.do(code, "rematch")["rematch"]["code"])["assisted"]


def test_a_hint_sent_again_with_its_number_is_given_once(ada):
    code = ada.create("solo", rules="counts")["code"]
    first = ada.do(code, "hint", number=1)
    assert ada.do(code, "hint", number=1) == first
    assert len(ada.do(code, "hint", number=2)["hints"]) == 2
    assert ada.refused(code, "hint", number=0) == "bad_request"


def test_they_are_the_same_for_any_secret_that_gives_the_same_clues(ada):
    given = []
    for secret in ("earth", "heart"):
        code = ada.create("solo", rules="counts")["code"]
        Seat.objects.filter(game__code=code, index=1).update(secret=secret)
        for word in ("crane", "moist", "hater"):
            ada.guess(code, word)
            for _ in range(3):
                view = ada.do(code, "hint")
        given.append(view["hints"])
    assert given[0] == given[1]


def test_hints_stored_by_the_second_release_are_shown_and_followed_up(ada):
    code = ada.create("solo", rules="counts")["code"]
    Seat.objects.filter(index=1).update(secret="clerk")
    ada.guess(code, "slate")
    stored = [
        {"kind": "words_left", "text": "870 everyday words fit your clues.", "guess": 2},
        {
            "kind": "letter",
            "text": "Think about E. 463 of the 870 likeliest words have it.",
            "guess": 2,
        },
    ]
    Game.objects.update(hints=stored)
    *shown, last = ada.do(code, "hint", number=3)["hints"]
    assert shown == stored
    assert "e" in last["word"]


def test_a_hint_is_stored_as_findings_and_worded_for_each_reader(ada):
    code = ada.create("solo", rules="counts")["code"]
    (hint,) = ada.do(code, "hint")["hints"]
    (stored,) = Game.objects.get().hints
    assert (hint.keys(), stored.keys()) == (
        {"kind", "text", "guess"},
        {"kind", "findings", "guess"},
    )
    count = stored["findings"][0]["count"]
    assert f"{count:,}" in hint["text"]
    with translation.override("de"):
        (hint,) = view_for(Room.load(code), 0)["hints"]
    assert f"{count:,}".replace(",", ".") in hint["text"]


def test_following_them_solves_a_hard_puzzle(ada):
    code = ada.create("solo", hard=True)["code"]
    Seat.objects.filter(index=1).update(secret="clerk")
    while (view := ada.view(code))["status"] == "playing":
        ada.guess(code, [ada.do(code, "hint") for _ in range(3)][-1]["hints"][-1]["word"])
    assert view["result"]["winner"] == "you"


def test_other_games_have_none(match, ada):
    dailies = [ada.post("/api/daily", {"rules": r}).json()["code"] for r in ("counts", "colours")]
    for code in (match.code, ada.create("local")["code"], *dailies):
        assert "hint" not in ada.view(code)["can"]
        assert ada.refused(code, "hint") == "not_available"
    assert ada.refused(ada.create("computer")["code"], "hint") == "not_started"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("meanwhile", "status", "count"), [("guess", 409, 0), ("hint", 200, 1)])
def test_a_hint_is_worked_out_with_no_lock_held(ada, monkeypatch, meanwhile, status, count):
    code, work_out = start_computer_game(ada), hints._work_out

    def interrupted(room, seat):
        assert not connection.in_atomic_block
        monkeypatch.undo()
        ada.second_tab().do(code, meanwhile, word="crane", number=1)
        return work_out(room, seat)

    monkeypatch.setattr(hints, "_work_out", interrupted)
    assert ada.attempt(code, "hint").status_code == status
    assert len(ada.view(code)["hints"]) == count


def test_a_socket_gives_hints_too(server):
    player = RemotePlayer(server.url)
    with player.socket(player.create("solo", rules="counts")["code"]) as socket:
        socket.ask("hint", number=1)
        assert kinds(socket.ask("hint", number=1)["view"]) == [(1, "words_left")]
