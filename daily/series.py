"""The two dailies, and when their days begin and end. Both are games of `Mode.DAILY`."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from solver.rulesets import COLOURS, COUNTS

FIRST_DAY = date(2026, 1, 1)
DAY = timedelta(days=1)
# How long into the next day a daily that was begun in time may still be finished.
GRACE = timedelta(hours=1)


@dataclass(frozen=True)
class Series:
    rules: str
    # The name of its page's route.
    page: str
    # The first and last time zones in which its day turns.
    earliest_zone: timedelta = timedelta()
    latest_zone: timedelta = timedelta()
    # A puzzle has no opponent and may be hard. It is won or lost whole, so a loss ends a streak.
    is_puzzle: bool = False
    has_badges: bool = False

    def newest_day(self, now: datetime) -> date:
        return (now + self.earliest_zone).date()

    def is_today_somewhere(self, day: date, now: datetime) -> bool:
        return (now + self.latest_zone).date() <= day <= self.newest_day(now)

    def today_at(self, utc_offset: timedelta, now: datetime) -> date:
        return (now + self._zone_for(utc_offset)).date()

    def ends_at(self, day: date, utc_offset: timedelta) -> datetime:
        return datetime.combine(day + DAY, time(), UTC) - self._zone_for(utc_offset)

    def ends_everywhere_at(self, day: date) -> datetime | None:
        """None where each player has a midnight of their own."""
        is_fixed = self.earliest_zone == self.latest_zone
        return self.ends_at(day, self.latest_zone) if is_fixed else None

    def closes_at(self, day: date) -> datetime:
        return self.ends_at(day, self.latest_zone) + GRACE

    def _zone_for(self, utc_offset: timedelta) -> timedelta:
        return max(self.latest_zone, min(utc_offset, self.earliest_zone))


DUEL = Series(COUNTS.name, "daily", has_badges=True)
PUZZLE = Series(COLOURS.name, "colours", timedelta(hours=14), timedelta(hours=-12), is_puzzle=True)
SERIES = {series.rules: series for series in (DUEL, PUZZLE)}


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def in_time(moment: datetime, counts_until: datetime | None) -> bool:
    return counts_until is not None and moment <= counts_until
