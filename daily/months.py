"""A month of a player's days, which is also the way into the archive."""

import calendar
from dataclasses import dataclass
from datetime import date

from accounts.models import Player
from daily.days import DAY, FIRST_DAY
from daily.series import Series


@dataclass(frozen=True)
class Cell:
    day: date
    # "completed", "played", "begun" or "open"; empty for a day that cannot be played.
    state: str


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Cell | None]]
    earlier: date | None
    later: date | None


def month_of(player: Player | None, day: date, series: Series, today: date) -> Month:
    first = day.replace(day=1)
    last = day.replace(day=calendar.monthrange(day.year, day.month)[1])
    states = {}
    if player:
        attempts = player.attempts.filter(
            challenge__date__range=(first, last), challenge__rules=series.rules
        ).values_list("challenge__date", "completed_the_day", "game__ended_at")
        for played, completed, ended_at in attempts:
            states[played] = "completed" if completed else "played" if ended_at else "begun"

    def cell(day: date) -> Cell | None:
        state = states.get(day, "open") if FIRST_DAY <= day <= today else ""
        return Cell(day, state) if first <= day <= last else None

    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    return Month(
        first,
        [[cell(day) for day in week] for week in weeks],
        earlier=first - DAY if first > FIRST_DAY else None,
        later=last + DAY if last < today else None,
    )
