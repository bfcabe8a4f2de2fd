"""The parts that a daily's page has in common with the home page and the profile."""

from datetime import date
from typing import Any

from daily import days, puzzle
from daily.history import History, Played
from daily.series import Series


def start_panel(history: History, day: date) -> dict[str, Any]:
    played, is_today = history.played.get(day), day == history.today
    open_days = list(history.open_days.values())
    begun = [entry.day for entry in open_days if entry.played]
    # Midnight must not turn "Carry on" into the start of another day.
    carried_over = begun[0] if begun and is_today and not played else None
    return {
        "history": history,
        "series": history.series,
        "day": day,
        "number": days.number_of(day),
        "is_today": is_today,
        "played": played,
        "today_ends_at": history.series.ends_everywhere_at(history.today),
        "open_days": [(entry, history.at_stake(entry.day)) for entry in open_days],
        "carried_over": carried_over,
        "carried_number": carried_over and days.number_of(carried_over),
    }


def todays_card(history: History) -> dict[str, Any]:
    state = _state_of(history.played.get(history.today), history.series)
    return start_panel(history, history.today) | {"state": state}


def puzzle_record(history: History, day: date | None = None) -> dict[str, Any]:
    """The chart marks `day`, if that is one of the wins in it."""
    figures = puzzle.figures_in(history)
    score = history.played[day].score if day and day in history.completed else None
    mark = "this day" if score else ""
    return {"figures": figures, "columns": figures.columns(score), "mark": mark}


def _state_of(played: Played | None, series: Series) -> str:
    if played is None:
        return "Not played"
    if played.ended_at is None:
        return "In progress"
    if series.is_puzzle:
        return f"Solved in {played.score}" if played.score else "Not solved"
    if played.score:
        return f"Won in {played.score}"
    return "Lost" if played.completed else "Gave up"
