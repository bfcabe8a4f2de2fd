"""Signing in, deletion and the download."""

from functools import partial

import pytest

from achievements import progress
from achievements.models import Scan, Step
from tests.support import dailies
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.achievements import announced, deal, earned, find, forget_everything
from tests.support.games import win_in
from tests.support.together import together


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_merge_keeps_the_earliest_and_adds_up(clock, ada, ben, is_upgraded):
    sign_up(ada, "ada")
    for player in (ben, ada, ben):
        find(player)
        clock.jump(days=1)
    if is_upgraded:
        forget_everything()
    assert "three_in_six" not in earned(ada)
    sign_in(ben, "ada")
    first, third = "2027-03-01T12:00:00Z", "2027-03-03T12:00:00Z"
    assert earned(ada) == {"first_word": first, "under_par": first, "three_in_six": third}


def test_a_game_in_play_earns_for_the_account(ada):
    code = deal(ada)
    sign_up(ada, "ada")
    assert "first_word" in announced(ada.guess(code, "clerk"))


@pytest.mark.parametrize("guest_peeks", [False, True])
def test_a_daily_whose_word_was_seen_on_another_board_earns_nothing(clock, ada, ben, guest_peeks):
    sign_up(ada, "ada")
    peeker, solver = (ben, ada) if guest_peeks else (ada, ben)
    peeker.do(dailies.begin(peeker)["code"], "leave")
    clock.jump(minutes=1)
    dailies.win(solver)
    clock.jump(minutes=1)
    find(solver, rules="colours")
    sign_in(ben, "ada")
    assert earned(ada) == {"first_word": "2027-03-01T12:02:00Z"}


@pytest.mark.parametrize("probe_is_first", [True, False])
def test_nor_does_one_that_had_clues_from_another_board(clock, ada, ben, probe_is_first):
    sign_up(ada, "ada")
    acts = [lambda: ben.guess(dailies.begin(ben)["code"], "aalii"), lambda: dailies.win(ada)]
    for act in acts if probe_is_first else acts[::-1]:
        act()
        clock.jump(minutes=1)
    sign_in(ben, "ada")
    assert ("daily_duel_in_eight" in earned(ada)) is not probe_is_first


def test_beating_ones_own_account_is_no_win(ada, ben):
    sign_up(ada, "ada")
    win_in(1, ben, ada)
    sign_in(ben, "ada")
    assert earned(ada).keys() == {"first_online"}


@pytest.mark.django_db(transaction=True)
def test_a_win_at_the_moment_of_signing_in_is_kept(ada, ben, eve):
    sign_up(ada, "ada")
    code = win_in(1, eve, ben)
    last = deal(ben)
    guess = partial(ben.second_tab().attempt, last, "guess", word="clerk", number=1)
    together(guess, partial(sign_in, ben, "ada"))
    ada.do(last, "guess", word="clerk", number=1)
    assert announced(ada.view(code)) == {"first_online"}
    assert announced(ada.view(last)) == {"first_word", "under_par"}


@pytest.mark.django_db(transaction=True)
def test_a_search_that_outlives_its_player_stores_nothing(ada):
    find(ada)
    player_id = Scan.objects.get().pk
    delete_profile(ada)
    progress.catch_up(player_id)
    assert not Scan.objects.exists()


def test_deletion_takes_ones_own_and_leaves_the_opponents(ada, ben):
    win_in(1, ada, ben)
    before = earned(ben)
    delete_profile(ada)
    assert earned(ben) == before != {}
    assert Step.objects.values("player").distinct().count() == Scan.objects.count() == 1


def test_the_download_has_what_is_earned_and_what_is_begun(clock, ada):
    code = find(ada)["code"]
    data = ada.get("/profile/export").json()
    assert data["profile"]["achievements"] == ada.me()["achievements"]
    for row in (
        {"key": "first_word", "goal": 1, "earned_at": "2027-03-01T12:00:00Z", "games": [code]},
        {"key": "three_in_six", "goal": 3, "earned_at": None, "games": [code]},
    ):
        assert row in data["achievements"]
