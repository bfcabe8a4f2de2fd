"""What pages show of a player's history: the way into a day, a card, figures and a calendar."""

import calendar
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from common.wording import written_date
from daily.history import History, Played
from daily.series import DAY, FIRST_DAY, SERIES, Series, number_of
from games.room.creation import PUZZLE_GUESSES
from games.rules import Reason
from games.stats.charts import score_columns

_SPOKEN = {
    "completed": pgettext_lazy("day in the calendar", "%(date)s, completed"),
    "lost": pgettext_lazy("day in the calendar", "%(date)s, lost"),
    "played": pgettext_lazy("day in the calendar", "%(date)s, played"),
    "begun": pgettext_lazy("day in the calendar", "%(date)s, begun"),
}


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
        "number": number_of(day),
        "is_today": is_today,
        "played": played,
        "today_ends_at": history.series.ends_everywhere_at(history.today),
        "open_days": [(entry, history.at_stake(entry.day)) for entry in open_days],
        "carried_over": carried_over,
        "carried_number": carried_over and number_of(carried_over),
    }


def todays_card(history: History) -> dict[str, Any]:
    state = state_in_words(history.played.get(history.today), history.series)
    return start_panel(history, history.today) | {"state": state}


def state_in_words(played: Played | None, series: Series) -> str:
    if played is None:
        return _("Not played")
    if played.ended_at is None:
        return _("In progress")
    if played.score:
        # Translators: the score is a number of guesses. Room is tight.
        text = _("Solved in %(score)s") if series.is_puzzle else _("Won in %(score)s")
        return text % {"score": played.score}
    if series.is_puzzle:
        return _("Not solved")
    return _("Gave up") if played.end_reason == Reason.LEFT else _("Lost")


def onward_panel(histories: Sequence[History], series: Series, day: date) -> dict[str, Any]:
    """What is left to play once that day of that daily is over. Its own series comes first."""
    cards = [todays_card(history) for history in histories]
    cards.sort(key=lambda card: card["series"] != series)
    waiting = [
        card
        for card in cards
        if (card["series"], card["day"]) != (series, day)
        and not card["history"].has_ended(card["day"])
        and (series.is_offered or card["played"])
    ]
    return {"cards": cards, "waiting": waiting}


def record_of(history: History, day: date | None = None) -> dict[str, Any]:
    """Of the days that were completed or missed. The chart marks `day`, if it is a win."""
    scores = Counter(score for one in history.completed if (score := history.played[one].score))
    won, played = scores.total(), len(history.completed | history.missed)
    marked = history.played[day].score if day and day in history.completed else None
    figures = {
        "played": played,
        "win_rate": round(100 * won / max(1, played)),
        "streak": history.streak,
        "best_streak": history.best,
        "scores": scores,
    }
    span = range(1, PUZZLE_GUESSES + 1) if history.series.is_puzzle else None
    columns = score_columns(scores, marked, span=span)
    mark = pgettext("marked on a chart", "this day") if marked else ""
    return {"figures": figures, "columns": columns, "mark": mark}


def records_panel(histories: Sequence[History], language: str) -> dict[str, Any]:
    """A profile has one card for each daily, in this language if it can, and a list of all."""
    played = [history for history in histories if history.completed or history.missed]
    ranked = sorted(played, key=lambda one: (one.series.language == language, len(one.completed)))
    first = {history.series.rules: history for history in ranked}
    return {
        "cards": [first[rules] for rules in SERIES if rules in first],
        "listed": played if any(one.series.language != language for one in played) else [],
    }


@dataclass(frozen=True)
class Cell:
    day: date
    # "completed", "lost", "played", "begun" or "open"; empty for a day that cannot be played.
    state: str

    @property
    def spoken(self) -> str:
        day = written_date(self.day, "day")
        return str(_SPOKEN[self.state]) % {"date": day} if self.state in _SPOKEN else day


@dataclass(frozen=True)
class Month:
    """A page of the calendar, which is also the way into the archive."""

    first: date
    # A date for the heading of each column.
    weekdays: list[date]
    weeks: list[list[Cell | None]]
    earlier: date | None
    later: date | None

    @property
    def states(self) -> set[str]:
        return {cell.state for week in self.weeks for cell in week if cell}


def month_of(history: History, day: date) -> Month:
    first = day.replace(day=1)
    last = day.replace(day=calendar.monthrange(day.year, day.month)[1])

    def cell(day: date) -> Cell | None:
        return Cell(day, _cell_state(history, day)) if first <= day <= last else None

    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    return Month(
        first,
        weeks[0],
        [[cell(day) for day in week] for week in weeks],
        earlier=first - DAY if first > FIRST_DAY else None,
        later=last + DAY if last < history.today else None,
    )


def _cell_state(history: History, day: date) -> str:
    if not FIRST_DAY <= day <= history.today:
        return ""
    if day not in history.played:
        return "open" if history.series.is_offered else ""
    if day in history.completed:
        return "completed"
    if day in history.missed:
        return "lost"
    return "played" if history.played[day].ended_at else "begun"
