from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.clock import Clock, TimeControl
from games.templatetags.parts import clock_label

START = datetime(2027, 1, 1, tzinfo=UTC)


def ms(amount):
    return timedelta(milliseconds=amount)


@pytest.mark.parametrize(
    ("control", "words"),
    [((300, 10), "5 min + 10 s"), ((90, 1), "90 s + 1 s"), ((3600, 0), "60 min")],
)
def test_a_time_control_in_words(control, words):
    assert clock_label(TimeControl(*control)) == words


@given(st.lists(st.tuples(*[st.integers(0, 9000)] * 3), max_size=30), st.integers(0, 1))
def test_only_thinking_costs_time(turns, seat):
    clock, now = Clock.full(TimeControl(600, 3)).run(seat, START), START
    expected = [600_000, 600_000]
    for thought, outage, wait in turns:
        received_at = now + ms(thought + outage)
        now = received_at + ms(wait)
        clock = clock.postponed(ms(outage)).pressed(seat, received_at, now)
        expected[seat] += 3000 - thought
        seat = 1 - seat
        assert [clock.left_at(side, now) for side in (0, 1)] == [ms(each) for each in expected]
        assert (clock.running, clock.deadline) == (seat, now + ms(expected[seat]))


def test_a_guess_sent_before_the_turn_began_earns_only_the_increment():
    clock = Clock.full(TimeControl(60, 2)).run(0, START)
    assert clock.pressed(0, START - ms(5000), START).left[0] == ms(62_000)
