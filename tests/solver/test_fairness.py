from benchmarks.fairness import starters_share
from solver.rulesets import COLOURS


def test_equal_turns_take_away_the_starters_advantage():
    classic, equal = (
        starters_share(COLOURS, equal_turns, level=3, games=500, seed=1)
        for equal_turns in (False, True)
    )
    assert (classic.points > 0.6, classic.draws) == (True, 0)
    assert abs(equal.points - 0.5) < 3 * equal.error < 0.06
    assert equal.draws > 0.2
