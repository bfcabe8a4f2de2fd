"""The two dailies, and how their days differ."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from daily import days
from solver.rulesets import COLOURS, COUNTS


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
        return days.ends_at(day) - self._zone_for(utc_offset)

    def ends_everywhere_at(self, day: date) -> datetime | None:
        """None where each player has a midnight of their own."""
        is_fixed = self.earliest_zone == self.latest_zone
        return self.ends_at(day, self.latest_zone) if is_fixed else None

    def closes_at(self, day: date) -> datetime:
        return self.ends_at(day, self.latest_zone) + days.GRACE

    def _zone_for(self, utc_offset: timedelta) -> timedelta:
        return max(self.latest_zone, min(utc_offset, self.earliest_zone))


DUEL = Series(COUNTS.name, "daily", has_badges=True)
PUZZLE = Series(COLOURS.name, "colours", timedelta(hours=14), timedelta(hours=-12), is_puzzle=True)
SERIES = {series.rules: series for series in (DUEL, PUZZLE)}
