"""A month of a player's days, which is also the way into the archive."""

import calendar
from dataclasses import dataclass
from datetime import date

from daily.days import DAY, FIRST_DAY
from daily.history import History


@dataclass(frozen=True)
class Cell:
    day: date
    # "completed", "lost", "played", "begun" or "open"; empty for a day that cannot be played.
    state: str


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Cell | None]]
    earlier: date | None
    later: date | None


def month_of(history: History, day: date) -> Month:
    first = day.replace(day=1)
    last = day.replace(day=calendar.monthrange(day.year, day.month)[1])

    def cell(day: date) -> Cell | None:
        return Cell(day, _state_of(history, day)) if first <= day <= last else None

    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    return Month(
        first,
        [[cell(day) for day in week] for week in weeks],
        earlier=first - DAY if first > FIRST_DAY else None,
        later=last + DAY if last < history.today else None,
    )


def _state_of(history: History, day: date) -> str:
    if not FIRST_DAY <= day <= history.today:
        return ""
    if day not in history.played:
        return "open"
    if day in history.completed:
        return "completed"
    if day in history.missed:
        return "lost"
    return "played" if history.played[day].ended_at else "begun"
