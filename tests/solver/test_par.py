import random
from functools import partial
from itertools import pairwise
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.levels import PARS, SETTLED_AFTER, career
from solver import par
from solver.par import RECENT_GAMES, Performance

NEWCOMERS_PAR = 17
par_after = partial(par.par_after, pars=PARS)
guesses, pars = st.integers(1, 60), st.sampled_from(PARS)
pasts = st.lists(st.builds(Performance, guesses, st.booleans(), st.none() | pars), max_size=12)


def needing(average):
    rng = random.Random(average)
    return [max(1, round(rng.gauss(average, average / 4))) for _ in range(1000)]


def careers(average):
    opponents = {par: needing(par) for par in PARS}
    return [career(needing(average), opponents, random.Random(seed)) for seed in range(25)]


@pytest.mark.parametrize("average", [9, 12, 16])
def test_a_player_comes_to_win_half_their_games_without_wild_swings(average):
    settled = [performances[SETTLED_AFTER:] for performances in careers(average)]
    assert 0.44 < mean(game.solved for games in settled for game in games) < 0.56
    assert mean(game.par for games in settled for game in games) == pytest.approx(average, abs=1)
    assert max(abs(a.par - b.par) for games in settled for a, b in pairwise(games)) == 1


def test_a_newcomer_starts_gently_and_can_move_either_way():
    assert par_after([]) == NEWCOMERS_PAR >= 16
    assert par_after([Performance(9, True, NEWCOMERS_PAR)]) < NEWCOMERS_PAR
    assert par_after([Performance(16, False, NEWCOMERS_PAR)]) > NEWCOMERS_PAR


@given(pasts, guesses, pars)
def test_a_win_never_makes_the_next_match_gentler_nor_a_loss_sharper(past, made, par):
    after_win, after_loss = (
        par_after([*past, Performance(made, won, par)]) for won in (True, False)
    )
    assert max(PARS[0], par - 3) <= after_win <= par <= after_loss <= min(PARS[-1], par + 3)


def test_a_draw_lies_between_a_win_and_a_loss():
    def after(solved, drawn=False):
        return par_after([Performance(NEWCOMERS_PAR, solved, NEWCOMERS_PAR, drawn)])

    assert after(True) < after(True, drawn=True) == NEWCOMERS_PAR < after(False)


@pytest.mark.parametrize("score", [9, 12, 15])
def test_scores_from_other_games_bring_the_par_to_them(score):
    assert par_after([Performance(score, True)] * RECENT_GAMES) in {score - 1, score}


def test_a_loss_says_only_that_more_guesses_were_needed():
    steady = [Performance(12, True)] * 20
    assert par_after(steady + [Performance(5, False)] * 5) == par_after(steady)
    assert par_after(steady + [Performance(15, False)] * 5) > par_after(steady)


def test_a_long_run_at_either_end_is_not_held_against_the_player():
    assert par_after([Performance(30, False)] * 25 + [Performance(8, True)] * 2) < PARS[-1]
    assert par_after([Performance(3, True)] * 25 + [Performance(14, False)] * 3) > PARS[0]


@given(pasts, st.sampled_from([range(6, 19), range(10, 24), range(12, 13)]))
def test_the_par_is_one_on_offer_whatever_was_on_offer_before(past, offered):
    assert par_after(past, pars=offered) in offered
