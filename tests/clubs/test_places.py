import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.places import daily_points, places_by_score, round_points, week_points


def test_equal_scores_share_a_place_and_the_next_is_skipped():
    assert places_by_score([5, 3, None, 3, 9, None]) == [3, 1, 5, 1, 4, 5]
    assert round_points([5, 3, None, 3, 9, None]) == [4, 5, 0, 5, 3, 0]


@given(st.lists(st.none() | st.integers(1, 12), max_size=60))
def test_a_better_place_always_has_more_points(scores):
    ranked = set(zip(places_by_score(scores), round_points(scores), strict=True))
    points = [points for _place, points in sorted(ranked)]
    assert points == sorted(set(points), reverse=True)


@pytest.mark.parametrize(
    ("rules", "score", "points"),
    [
        ("counts", 13, 2),
        ("counts", 8, 7),
        ("counts", None, 1),
        ("colours", 6, 2),
        ("colours", 1, 7),
    ],
)
def test_points_for_a_daily(rules, score, points):
    assert daily_points(rules, score) == points


def test_two_missed_days_cost_nothing():
    for scores in ([4] * 5, [4] * 7, [None, 4, 4, 4, None, 4, 4]):
        assert week_points({"colours": scores}) == 20
    assert week_points({"colours": [4] * 6, "counts": [13] * 7}) == 30
