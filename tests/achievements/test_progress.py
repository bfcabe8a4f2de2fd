"""Which games count, that each counts once, what it costs, and games from before."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from achievements import plays, progress
from achievements.models import Step
from achievements.table import ACHIEVEMENTS, Achievement
from games.models import Game, Seat
from games.signals import game_ended, view_requested
from tests.support import dailies, endings
from tests.support.achievements import announced, deal, earned, find, forget_everything
from tests.support.games import win_in
from tests.support.players import Match
from tests.support.together import together


def solve(player, code):
    view = player.guess(code, Seat.objects.get(game__code=code, index=1).secret)
    assert view["result"]["winner"] == "you"
    return view


def with_a_hint(player, other):
    player.do(code := deal(player), "hint")
    return solve(player, code)


def by_solving_on(player, other):
    player.do(code := Match(player, other).code, "leave")
    return solve(player, player.do(code, "keep_solving")["continuation"]["code"])


def by_a_retry(player, other):
    player.guess(code := deal(player), "banjo")
    player.do(code, "leave")
    return solve(player, player.post(f"/api/games/{code}/retry", {"guess": 1}).json()["code"])


def in_the_guided_game(player, other):
    return solve(player, player.submit("/learn", {}).url.rpartition("/")[2])


def on_one_device(player, other):
    code = player.create("local")["code"]
    Game.objects.filter(code=code).update(starter=0)
    for word in ("plumb", "clerk"):
        player.lock(code, word)
    return solve(player, code)


def by_forfeit(player, other):
    other.do(code := Match(player, other, days=3).code, "leave")
    return player.view(code)


@pytest.mark.parametrize(
    "win", [with_a_hint, by_solving_on, by_a_retry, in_the_guided_game, on_one_device, by_forfeit]
)
def test_a_win_that_earns_nothing_now_or_later(ada, ben, win):
    assert announced(win(ada, ben)) == set()
    assert not Step.objects.exists()
    forget_everything()
    assert earned(ada) == earned(ben) == {}


def test_leaving_before_the_last_guess_takes_nothing_from_the_solver(ada, ben):
    ben.do(endings.reach_the_last_guess(ada, ben), "leave")
    assert (earned(ada).keys(), earned(ben)) == ({"first_word", "first_online"}, {})


def test_a_resent_win_earns_once_and_no_karma(clock, ada):
    code = deal(ada, rules="colours")
    views = [ada.do(code, "guess", word="clerk", number=1) for _ in range(2)]
    first = {"key": "first_word", "name": "Eureka"}
    assert [view["achievements"] for view in views] == [
        [first | {"how": "Find your first word."}]
    ] * 2
    clock.jump(hours=1)
    assert find(ada, rules="colours")["achievements"] == []
    me = ada.me()
    assert (me["achievements"], me["karma"]) == ([first | {"earned_at": "2027-03-01T12:00:00Z"}], 0)
    assert Step.objects.filter(key="first_word").count() == 1


def test_each_view_has_only_its_own(match):
    assert announced(match.finish()) == {"first_word", "first_online"}
    assert "first_word" not in str(match.second.view(match.code))


@pytest.mark.django_db(transaction=True)
def test_games_that_end_at_once_all_count_and_earn_once(ada):
    codes = [deal(ada) for _ in range(3)]
    together(*(partial(ada.second_tab().guess, code, "clerk") for code in codes))
    keys = [key for code in codes for key in announced(ada.view(code))]
    assert sorted(keys) == sorted(earned(ada)) == ["first_word", "three_in_six", "under_par"]


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


@pytest.mark.parametrize(("mode", "at_the_end"), [("computer", 3), ("online", 3), ("daily", 4)])
def test_only_a_move_that_ends_a_game_has_more_queries(clock, ada, ben, mode, at_the_end, request):
    def costs():
        clock.jump(days=1)
        if mode == "online":
            code = endings.begin(ada, ben)
            ada.guess(code, "aalii"), ben.guess(code, "aalii")
        else:
            code = dailies.begin(ada)["code"] if mode == "daily" else deal(ada, mode)
        word = Seat.objects.get(game__code=code, index=1).secret
        number = len(ada.view(code)["you"]["guesses"]) + 1
        miss = queries_of(lambda: ada.do(code, "guess", word="zoeal", number=number))
        if mode == "online":
            ben.guess(code, "zoeal")
        return miss, queries_of(lambda: ada.do(code, "guess", word=word, number=number + 1))

    find(ada, rules="colours")
    miss, win = costs()
    for signal, receiver in (
        (game_ended, progress.record_ending),
        (view_requested, progress.describe),
    ):
        assert signal.disconnect(receiver)
        request.addfinalizer(partial(signal.connect, receiver))
    assert costs() == (miss, win - at_the_end)


def play_for_three_days(clock, ada, ben):
    for _ in range(3):
        dailies.win(ada), win_in(2, ada, ben), find(ada, "banjo", "moist", "vivid")
        clock.jump(days=1)


def test_stored_games_earn_what_they_would_have_and_when(clock, ada, ben, monkeypatch):
    monkeypatch.setattr(plays, "LOADED_AT_ONCE", 4)
    play_for_three_days(clock, ada, ben)
    before = earned(ada), earned(ben)
    assert before[0]["three_days"] == "2027-03-03T12:00:00Z"
    forget_everything()
    assert (earned(ada), earned(ben)) == before
    monkeypatch.setattr(progress, "stored_plays", None)  # They are searched only once.
    assert (earned(ada), earned(ben)) == before


def test_the_first_game_after_an_upgrade_adds_to_the_old_ones(clock, ada):
    for _ in range(2):
        find(ada)
        clock.jump(days=1)
    forget_everything()
    assert announced(find(ada)) == {"three_in_six"}
    assert earned(ada)["first_word"] == "2027-03-01T12:00:00Z"


def test_a_new_row_is_granted_for_stored_games(ada, monkeypatch):
    find(ada, word="mamma")
    row = Achievement("echo", "Echo", "", "zero", lambda play: play.found == "mamma")
    monkeypatch.setattr(progress, "ACHIEVEMENTS", [*ACHIEVEMENTS, row])
    assert "echo" in earned(ada)


def test_they_outlast_their_games(clock, ada, ben):
    play_for_three_days(clock, ada, ben)
    before = earned(ada)
    Game.objects.all().delete()
    assert earned(ada) == before
