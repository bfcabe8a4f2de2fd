"""The wait that repeated no-shows and walk-outs earn."""

import pytest

from games.models import Game, Seat
from ladder.models import Seek, WalkOut
from tests.support.accounts import sign_in, sign_up
from tests.support.players import Match
from tests.support.seeks import QuickMatch, cancel_seek, pair, refused_seek, seek


def wait_of(player):
    response = player.post("/api/seek", {})
    if response.status_code == 200:
        cancel_seek(player)
        return 0
    error = response.json()["error"]
    assert (response.status_code, error["code"]) == (429, "must_wait")
    assert response["Retry-After"] == str(error["retry_after"])
    return error["retry_after"]


def walk_out(player, other):
    player.do(pair(player, other), "cancel")


def blamed():
    return [(one.player.name, one.kind) for one in WalkOut.objects.all()]


def test_the_first_is_free_and_then_the_wait_grows_to_an_hour(clock, ada, ben):
    waits = []
    for _ in range(7):
        walk_out(ada, ben)
        waits.append(wait_of(ada))
        clock.jump(seconds=waits[-1])
    assert waits == [0, 60, 300, 900, 1800, 3600, 3600]
    assert wait_of(ben) == 0


def test_the_wait_is_explained_and_leaves_other_games_open(clock, ada, ben):
    walk_out(ada, ben)
    walk_out(ada, ben)
    clock.jump(seconds=20)
    message = ada.post("/api/seek", {}).json()["error"]["message"]
    assert "2 recent quick matches" in message
    assert "40 seconds" in message
    assert ada.create()["status"] == "choosing"


def test_a_day_forgets(clock, ada, ben):
    walk_out(ada, ben)
    clock.jump(hours=24)
    walk_out(ada, ben)
    assert wait_of(ada) == 0


@pytest.mark.parametrize(("games", "wait"), [(1, 60), (2, 0)])
def test_two_games_played_out_make_up_for_one(clock, ada, ben, games, wait):
    walk_out(ada, ben)
    for _ in range(games):
        QuickMatch(ada, ben).finish()
    walk_out(ada, ben)
    assert wait_of(ada) == wait


def test_signing_in_does_not_wash_it_off(clock, ada, ben, eve):
    sign_up(eve, "eve")
    seek(eve, rules="colours")
    walk_out(ada, ben)
    walk_out(ada, ben)
    clock.jump(seconds=1)
    seek(eve, rules="colours")
    sign_in(ada, "eve")
    assert not Seek.objects.unpaired().exists()
    assert refused_seek(ada) == refused_seek(eve) == "must_wait"


def test_a_no_show_counts_against_only_the_absent(clock, ada, ben):
    code = pair(ada, ben)
    ada.lock(code, "plumb")
    clock.run(seconds=62)
    ada.view(code)
    assert blamed() == [(ben.me()["name"], "absent")]


def test_leaving_counts(ada, ben):
    ben.do(QuickMatch(ada, ben).code, "leave")
    assert blamed() == [(ben.me()["name"], "left")]


@pytest.mark.parametrize("how", ["thinking", "away", "unknown"])
def test_a_loss_on_time_counts_only_for_a_player_known_to_be_away(clock, ada, ben, how):
    game = QuickMatch(ada, ben)
    seat = Seat.objects.get(index=Game.objects.get().starter)
    clock.jump(seconds=200)
    game.first.guess(game.code, "banjo")
    game.second.guess(game.code, "banjo")
    if how == "unknown":  # The cache, which holds who is present, has only just come back.
        clock.jump(seconds=110)
        clock.run(seconds=2)
    else:
        clock.run(present=[(game.code, seat.index)] if how == "thinking" else [], seconds=112)
    assert game.second.view(game.code)["result"]["forfeit"] == "time"
    assert blamed() == ([(seat.player.name, "away")] if how == "away" else [])


def test_sitting_on_the_clock_counts_even_with_the_page_open(clock, ada, ben):
    game = QuickMatch(ada, ben)
    clock.run(present=[(game.code, 0), (game.code, 1)], seconds=302)
    game.second.view(game.code)
    assert blamed() == [(game.first.me()["name"], "stalled")]


def test_games_that_were_agreed_do_not_count(ada, ben):
    ada.do(Match(ada, ben).code, "leave")
    game = QuickMatch(ada, ben)
    game.finish()
    ada.do(game.code, "rematch")
    ada.do(Game.objects.get(rematch_of=game.code).code, "cancel")
    assert blamed() == []
