"""Dates and streaks. Pure."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta

FIRST_DAY = date(2026, 1, 1)
DAY = timedelta(days=1)
INSTANT = timedelta.resolution
# How long into the next day a daily that was begun in time may still be finished.
GRACE = timedelta(hours=1)


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def ends_at(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def in_time(moment: datetime, counts_until: datetime | None) -> bool:
    return counts_until is not None and moment <= counts_until


def run_ending(completed: Collection[date], last: date) -> int:
    length = 0
    while last - length * DAY in completed:
        length += 1
    return length


def current_streak(completed: Collection[date], today: date) -> int:
    """The run of completed days that ends today or yesterday."""
    return run_ending(completed, today if today in completed else today - DAY)


def best_streak(completed: Collection[date]) -> int:
    run_ends = (day for day in completed if day + DAY not in completed)
    return max((run_ending(completed, day) for day in run_ends), default=0)
