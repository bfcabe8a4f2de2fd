"""The two dailies of each language: when their days begin and end, and where their pages are.

All are games of `Mode.DAILY`. An address that names no language is the reader's own if it has no
date. With a date it is one challenge for every reader: that of `assumed_language`.
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.offer import is_offered, label_of, labelled, own_language
from games.web.languages import usual_word_set
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import DEFAULT_LANGUAGE, WordSet, word_set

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
    language: str = DEFAULT_LANGUAGE

    def in_language(self, language: str) -> Self:
        return replace(self, language=language)

    @property
    def word_set(self) -> WordSet:
        return word_set(self.language)

    @property
    def is_offered(self) -> bool:
        return is_offered(self.language)

    @property
    def label(self) -> str:
        """The name of its language. The site's own goes without saying."""
        return label_of(self.word_set)

    def labelled(self, title: str) -> str:
        return labelled(title, self.word_set)

    def title_of(self, day: date) -> str:
        return self.labelled(self.name_of(day))

    def name_of(self, day: date) -> str:
        """Without its language."""
        name = _("Daily Colours No. %(number)s") if self.is_puzzle else _("Daily No. %(number)s")
        return name % {"number": number_of(day)}

    @property
    def url(self) -> str:
        """Of today's page, whoever follows it."""
        return f"{reverse(self.page)}?language={self.language}"

    def url_for(self, reader: Player | None) -> str:
        """The same, but plain for a reader of the site's own language."""
        is_usual = self.language == usual_word_set(reader).language.code == own_language()
        return reverse(self.page) if is_usual else self.url

    def url_of(self, day: date | str, part: str = "") -> str:
        """Of that day's page, or of a route below it such as "/board", whoever follows it."""
        path = reverse(self.page, args=[day]) + part
        is_classic = self.language == DEFAULT_LANGUAGE and self.is_offered
        return path if is_classic else f"{path}?language={self.language}"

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
# In the default language.
SERIES = {series.rules: series for series in (DUEL, PUZZLE)}


def dailies_in(*languages: str) -> list[Series]:
    return [series.in_language(language) for language in languages for series in SERIES.values()]


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def in_time(moment: datetime, counts_until: datetime | None) -> bool:
    return counts_until is not None and moment <= counts_until
