"""How the site is used, laid out for the admin's first page. It reads only the days' totals."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Sum
from django.utils.dateformat import format as format_date

from accounts.models import today
from games.modes import Mode
from games.stats.charts import Column, columns
from hosting import totals
from hosting.models import Total
from hosting.totals import CAME_BACK, DAYS_SHOWN, GAMES, LANGUAGE, LATEST, MODE, NEW, PLAYERS
from solver.word_sets import languages

PERIODS = {"Today": 1, "7 days": 7, f"{DAYS_SHOWN} days": DAYS_SHOWN}


class Row(NamedTuple):
    when: str
    players: int
    new: int
    games: int

    @property
    def returning(self) -> int:
        return self.players - self.new


class Share(NamedTuple):
    name: str
    games: int
    percent: int


class Chart(NamedTuple):
    title: str
    columns: list[Column]

    @property
    def most(self) -> int:
        return max(column.count for column in self.columns)


@dataclass(frozen=True)
class Overview:
    # Set while a long history is still being counted.
    counted_until: datetime | None
    ever: Row
    periods: list[Row]
    # The latest first.
    days: list[Row]
    charts: list[Chart]
    # Those who began in the days shown, but before today, and how many of them have played since.
    newcomers: int
    came_back: int
    shares: dict[str, list[Share]]


def overview() -> Overview:
    counted_until = totals.count_if_little_is_left()
    last = today()
    dates = [last - timedelta(days=ago) for ago in range(DAYS_SHOWN)]
    by_date: dict[date, Counter[str]] = defaultdict(Counter)
    stored = Total.objects.filter(date__range=(dates[-1], last))
    for day, figure, count in stored.values_list("date", "figure", "count"):
        by_date[day][figure] = count

    def over(days: list[date]) -> Counter[str]:
        return sum((by_date[day] for day in days), Counter())

    def row(when: str, figures: Counter[str], players: str) -> Row:
        return Row(when, figures[players], figures[NEW], figures[GAMES])

    sums = Total.objects.filter(figure__in=[NEW, GAMES]).values_list("figure")
    ever = Counter(dict(sums.annotate(Sum("count"))))
    days = [row(format_date(day, "j M"), by_date[day], PLAYERS) for day in dates]
    whole, before_today = over(dates), over(dates[1:])
    language_names = {code: language.english_name for code, language in languages().items()}
    return Overview(
        counted_until=counted_until,
        ever=row("Ever", ever, NEW),
        # Each player has one latest day, so these add up with nobody counted twice.
        periods=[row(name, over(dates[:length]), LATEST) for name, length in PERIODS.items()],
        days=days,
        charts=[
            Chart("Players by day", columns([(d.when, d.players, False) for d in days[::-1]])),
            Chart("Games by day", columns([(d.when, d.games, False) for d in days[::-1]])),
        ],
        newcomers=before_today[NEW],
        came_back=before_today[CAME_BACK],
        shares={
            "Modes": _shares(whole, MODE, {mode.value: str(mode.label) for mode in Mode}),
            "Languages": _shares(whole, LANGUAGE, language_names),
        },
    )


def _shares(figures: Counter[str], prefix: str, names: Mapping[str, str]) -> list[Share]:
    return [
        Share(names.get(code, code), games, round(100 * games / figures[GAMES]))
        for figure, games in figures.most_common()
        if (code := figure.removeprefix(prefix)) != figure
    ]
