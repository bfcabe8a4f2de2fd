"""The pure choice of who plays whom."""

import pytest

from ladder.seeks.matching import Seeker, next_pair


def chosen(*seekers, apart=()):
    """Each seeker is (rating, waited), and is known by its place in the arguments."""
    pair = next_pair([Seeker(n, *one) for n, one in enumerate(seekers)], set(map(frozenset, apart)))
    return pair and tuple(seeker.player_id for seeker in pair)


@pytest.mark.parametrize(
    ("seekers", "pair"),
    [
        ([], None),
        ([(1500, 60)], None),
        # The gap widens with the longer of the two waits, until there is no limit.
        ([(1500, 0), (1600, 0)], (0, 1)),
        ([(1500, 0), (1601, 0)], None),
        ([(1500, 0), (1700, 1)], (1, 0)),
        ([(1500, 0), (1701, 1)], None),
        ([(1500, 2), (2000, 0)], (0, 1)),
        ([(100, 2.4), (3000, 2.4)], None),
        ([(100, 2.5), (3000, 0)], (0, 1)),
        # The longest wait chooses first, and takes the closest, or of equals the longer wait.
        ([(1500, 1), (1500, 1), (1900, 9), (1800, 0)], (2, 3)),
        ([(1500, 9), (1500, 1), (1500, 2)], (0, 2)),
        # One with nobody near holds up no others.
        ([(2500, 1), (1500, 0), (1510, 0)], (1, 2)),
        # The front is ahead of any wait.
        ([(1500, 8), (1500, 9), (2500, 0, True)], (2, 1)),
    ],
)
def test_the_next_pair(seekers, pair):
    assert chosen(*seekers) == pair


def test_a_pair_that_is_kept_apart_leaves_the_rest_to_meet():
    pool = [(1500, 9), (1500, 8), (1900, 0)]
    assert chosen(*pool, apart=[(0, 1)]) == (0, 2)
    assert chosen(*pool, apart=[(0, 1), (0, 2)]) == (1, 2)
    assert chosen(*pool[:2], apart=[(0, 1)]) is None
