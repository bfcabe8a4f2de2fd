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

    def newest_day(self, now: datetime) -> date:
        return (now + self.earliest_zone).date()

    def is_today_somewhere(self, day: date, now: datetime) -> bool:
        return (now + self.latest_zone).date() <= day <= self.newest_day(now)

    def today_at(self, utc_offset: timedelta, now: datetime) -> date:
        return (now + max(self.latest_zone, min(utc_offset, self.earliest_zone))).date()

    def closes_at(self, day: date) -> datetime:
        return days.ends_at(day) - self.latest_zone + days.GRACE


DUEL = Series(COUNTS.name, "daily")
PUZZLE = Series(COLOURS.name, "colours", timedelta(hours=14), timedelta(hours=-12))
SERIES = {series.rules: series for series in (DUEL, PUZZLE)}
