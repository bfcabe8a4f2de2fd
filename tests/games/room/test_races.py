import threading
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection

from accounts.lifecycle import delete_player
from accounts.models import Player
from games import lifecycle
from games.models import Game, Guess, Seat
from games.refusals import Refusal
from games.room.state import Room
from games.rules import Status
from tests.support.players import MISSES, LocalPlayer, Match, error_of
from tests.support.together import together

pytestmark = pytest.mark.django_db(transaction=True)

ROUNDS = 5


def outcomes(responses):
    return sorted("ok" if r.status_code == 200 else error_of(r) for r in responses)


def guess_together(player, code, words):
    tabs = [partial(player.second_tab().attempt, code, "guess", word=w, number=1) for w in words]
    return outcomes(together(*tabs))


def test_guesses_sent_at_once_take_one_turn(ada, ben):
    for done in range(ROUNDS):
        match = Match(ada, ben)
        assert guess_together(match.first, match.code, MISSES[:4]) == ["not_your_turn"] * 3 + ["ok"]
        assert Guess.objects.count() == done + 1


def test_one_guess_sent_twice_at_once_is_one_row(match):
    assert guess_together(match.first, match.code, ["crane"] * 4) == ["ok"] * 4
    assert Guess.objects.count() == 1


def test_guesses_sent_at_once_get_one_answer_from_the_computer(ada):
    code = ada.create("computer", level=3)["code"]
    ada.lock(code, "xylyl")
    words = ["aalii", "abaca", "abaci", "abaft"]
    assert guess_together(ada, code, words) == ["ok"] + ["out_of_step"] * 3
    assert Guess.objects.count() == 2


def test_people_locking_for_one_seat_get_one_seat(ada):
    for _ in range(ROUNDS):
        code = ada.create()["code"]
        visitors = [LocalPlayer() for _ in range(4)]
        responses = together(
            *(
                partial(v.attempt, code, "lock", word=w)
                for v, w in zip(visitors, MISSES, strict=False)
            )
        )
        assert outcomes(responses) == ["ok"] + ["room_full"] * 3
        winner = [response.status_code for response in responses].index(200)
        assert visitors[winner].view(code)["you"]["secret"] == MISSES[winner]


def test_a_winning_guess_against_a_leave_ends_the_game_once(ada, ben):
    for _ in range(ROUNDS):
        match = Match(ada, ben)
        win = partial(match.first.attempt, match.code, "guess", word=match.second_secret, number=1)
        responses = together(win, partial(match.second.attempt, match.code, "leave"))
        assert outcomes(responses) == ["game_over", "ok"]


def test_both_press_rematch_together(ada, ben):
    for done in range(ROUNDS):
        match = Match(ada, ben)
        match.finish()
        views = together(*(partial(player.do, match.code, "rematch") for player in (ada, ben)))
        (code,) = {view["rematch"]["code"] for view in views}
        match.first.lock(code, "apple")
        assert match.second.lock(code, "heart")["your_turn"]
        assert Game.objects.count() == 2 * (done + 1)


def test_a_win_between_the_two_reads_of_a_room_is_seen_whole(match):
    pending = [match.finish]

    def win_before_the_seats_are_read(execute, sql, *arguments):
        if "games_seat" in sql and pending:
            together(pending.pop())
        return execute(sql, *arguments)

    with connection.execute_wrapper(win_before_the_seats_are_read):
        duel = Room.load(match.code).duel
    assert (duel.status, sum(len(side.moves) for side in duel.sides)) == (Status.FINISHED, 1)


def test_a_game_without_seats_is_not_read_for_ever(match):
    Seat.objects.all().delete()
    with pytest.raises(Refusal, match="not_found"):
        Room.load(match.code)


@pytest.mark.parametrize("finished", [True, False])
def test_opponents_who_are_deleted_at_once_leave_no_game(match, monkeypatch, finished):
    if finished:
        match.finish()
    both_have_looked, forfeit = threading.Barrier(2), lifecycle.forfeit_online_games

    def meet_then_forfeit(player):
        # A lock keeps the second from getting this far, and the first then goes on alone.
        with suppress(threading.BrokenBarrierError):
            both_have_looked.wait(timeout=0.3)
        forfeit(player)

    monkeypatch.setattr(lifecycle, "forfeit_online_games", meet_then_forfeit)
    together(*(partial(delete_player, player) for player in Player.objects.all()))
    assert (Player.objects.count(), Game.objects.count()) == (0, 0)
