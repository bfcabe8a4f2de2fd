from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from alerts.push.timing import LEAST_NOTICE, LONGEST_RETRY, QuietHours, backoff

HOUR = timedelta(hours=1)


def test_a_night_on_which_the_clocks_change_ends_at_the_same_local_time():
    quiet = QuietHours(ZoneInfo("Europe/London"), time(22), time(8))
    start, end = quiet.around(datetime(2027, 3, 28, 3, tzinfo=UTC))
    assert (start.hour, end.hour, end - start) == (22, 7, 9 * HOUR)
    assert quiet.around(end) is None
    assert quiet.around(start) == (start, end)


@given(
    st.sampled_from(["UTC", "Pacific/Auckland", "America/St_Johns"]),
    st.integers(0, 23),
    st.integers(1, 14),
    st.integers(0, 365 * 24 * 60),
    st.sampled_from([3, 6, 18, 24]),
)
def test_a_reminder_is_never_in_quiet_hours_or_too_late(zone, start, length, minutes, notice):
    quiet = QuietHours(ZoneInfo(zone), time(start), time((start + length) % 24))
    deadline = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)
    moment = quiet.reminder_at(deadline, notice * HOUR)
    assert quiet.around(moment) is None
    assert deadline - (notice + length + 2) * HOUR < moment <= deadline - LEAST_NOTICE


def test_waits_double_up_to_a_limit():
    assert [backoff(failures).seconds for failures in (1, 2, 3)] == [2, 4, 8]
    assert backoff(10**6) == LONGEST_RETRY
