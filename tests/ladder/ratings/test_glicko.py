import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.glicko import Estimate, after_absence, after_period, periods_to_pass

estimates = st.builds(Estimate, st.floats(0, 3500), st.floats(30, 350), st.floats(0.03, 0.2))


def test_glickmans_worked_example():
    games = [(Estimate(1400, 30), 1), (Estimate(1550, 100), 0), (Estimate(1700, 300), 0)]
    after = after_period(Estimate(1500, 200), games)
    # The paper rounds at each step: its 1464.06 is 1500 + 173.7178 * -0.2069. With no rounding on
    # the way that factor is -0.20694, and the rating 1464.0507.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert round((after.rating - 1500) / 173.7178, 4) == -0.2069
    assert round(after.rating, 4) == 1464.0507
    assert round(after.deviation, 2) == 151.52
    assert round(after.volatility, 6) == 0.059996


def test_an_upset_raises_the_volatility():
    after = after_period(Estimate(1500, 60), [(Estimate(2300, 60), 1)])
    assert after.volatility > 0.06


def test_absence_adds_only_doubt_and_never_more_than_a_newcomers():
    settled = Estimate(1800, 60)
    assert after_absence(settled, 0) == settled
    assert after_period(settled, []) == Estimate(1800, pytest.approx(60.9, abs=0.01))
    assert after_absence(settled, 10_000) == Estimate(1800, 350)


@given(estimates, estimates)
def test_a_win_never_costs_and_a_loss_never_pays(player, opponent):
    lost, drew, won = (after_period(player, [(opponent, points)]) for points in (0, 0.5, 1))
    assert lost.rating <= player.rating <= won.rating
    assert lost.rating < drew.rating < won.rating
    assert all(0 < after.deviation <= 350 for after in (lost, drew, won))


@given(estimates)
def test_the_period_in_which_a_deviation_is_passed(player):
    periods = periods_to_pass(player, 110)
    assert after_absence(player, periods).deviation > 110
    assert periods == 0 or after_absence(player, periods - 1).deviation <= 110
