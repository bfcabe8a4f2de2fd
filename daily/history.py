"""A player's days in one daily: which can still count, and the streak that they make."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple, Self

from django.db.models import Case, When
from django.utils import timezone

from accounts.models import Player
from daily.models import Attempt
from daily.series import DAY, DUEL, Series, in_time, number_of
from games.models import Game
from solver.word_sets import languages


class Played(NamedTuple):
    """An attempt, light enough to read years of them for one page."""

    day: date
    completed: bool
    counts_until: datetime | None
    utc_offset: timedelta | None
    code: str
    begun_at: datetime
    ended_at: datetime | None
    end_reason: str
    # The player's own, so None unless they won.
    score: int | None
    # Whether they made a guess while the day counted.
    tried: bool

    @property
    def url(self) -> str:
        return Game(code=self.code).get_absolute_url()


@dataclass(frozen=True)
class OpenDay:
    """A day before today that can still be completed."""

    day: date
    # When it must be finished by or, if it is not begun, begun by.
    until: datetime
    played: Played | None

    @property
    def number(self) -> int:
        return number_of(self.day)


@dataclass(frozen=True)
class History:
    series: Series
    # Of today's page, for this player to follow.
    url: str
    played: dict[date, Played]
    today: date
    now: datetime

    @cached_property
    def completed(self) -> set[date]:
        return {day for day, played in self.played.items() if played.completed}

    @cached_property
    def missed(self) -> set[date]:
        """The puzzles that were lost while they counted, or were tried and left to close.

        One that is left to close is never ended, so only this reading makes it a loss.
        """
        if not self.series.is_puzzle:
            return set()
        return {day for day, played in self.played.items() if self._is_missed(played)}

    @cached_property
    def open_days(self) -> dict[date, OpenDay]:
        """Oldest first: those begun in time, and any that a journey east has skipped."""
        found = []
        for day, played in self.played.items():
            if not played.counts_until or self.now > played.counts_until + DAY:
                continue
            if not played.ended_at and not played.completed:
                found.append(OpenDay(day, played.counts_until, played))
            following = day + DAY
            is_to_begin = following not in self.played and self.series.is_offered
            if is_to_begin and played.utc_offset is not None:
                # The next day can be begun for as long as it lasts where this one was played.
                ends_at = self.series.ends_at(following, played.utc_offset)
                found.append(OpenDay(following, ends_at - timedelta.resolution, None))
        found.sort(key=lambda entry: entry.day)
        return {e.day: e for e in found if e.day < self.today and self.now <= e.until}

    @cached_property
    def streak(self) -> int:
        # Someone who has flown west may already have played a later date than today's.
        return self.streak_on(max([self.today, *self.completed, *self.missed]))

    @cached_property
    def best(self) -> int:
        run_ends = (day for day in self.completed if day + DAY not in self.completed)
        return max(map(self._run_ending, run_ends), default=0)

    @property
    def progress(self) -> str:
        """Changes whenever a day is begun or ended, so a page can tell that it is out of date."""
        endings = [played.ended_at for played in self.played.values() if played.ended_at]
        return f"{len(self.played)}/{len(endings)}/{max(endings, default='')}"

    def has_ended(self, day: date) -> bool:
        return day in self.played and self.played[day].ended_at is not None

    def streak_on(self, day: date) -> int:
        """The run of completed days up to `day`, or up to the last days if those are still open."""
        while day not in self.completed and self._is_undecided(day):
            day -= DAY
        return self._run_ending(day)

    def at_stake(self, day: date) -> int:
        """The streak that depends on an open day: none if a later day has broken it anyway."""
        later = (day + n * DAY for n in range(1, (self.today - day).days + 1))
        unbroken = all(other in self.completed or self._is_undecided(other) for other in later)
        return self.streak_on(day) if unbroken else 0

    def at_end_of(self, day: date) -> Self:
        """Without what later days have added since that day's game ended."""
        then = self.played[day].ended_at
        assert then is not None
        kept = {}
        for other, played in self.played.items():
            if other <= day or (played.ended_at and played.ended_at <= then):
                kept[other] = played
            elif played.begun_at <= then:
                kept[other] = played._replace(completed=False, ended_at=None, score=None)
        return replace(
            self, played=kept, today=_today_for(self.played[day], self.series, then), now=then
        )

    def _run_ending(self, last: date) -> int:
        length = 0
        while last - length * DAY in self.completed:
            length += 1
        return length

    def _is_missed(self, played: Played) -> bool:
        if played.completed or played.counts_until is None:
            return False
        if played.ended_at and in_time(played.ended_at, played.counts_until):
            return True
        return played.tried and not in_time(self.now, played.counts_until)

    def _is_undecided(self, day: date) -> bool:
        return day in self.open_days or (day >= self.today and day not in self.missed)


def history_of(player: Player | None, series: Series, today: date | None = None) -> History:
    """`today` is the player's own date, and by default the date where they last played."""
    played, now = _played_in(player, [series])[0], timezone.now()
    last = max(played.values(), key=lambda one: one.begun_at, default=None)
    today = today or _today_for(last, series, now)
    return History(series, series.url_for(player), played, today, now)


def histories_of(
    player: Player | None, dailies: Sequence[Series], utc_offset: timedelta
) -> list[History]:
    """One for each of these dailies, in one query."""
    now = timezone.now()
    return [
        History(series, series.url_for(player), played, series.today_at(utc_offset, now), now)
        for series, played in zip(dailies, _played_in(player, dailies), strict=True)
    ]


def duel_histories_of(player: Player) -> dict[str, History]:
    """By language. A duel's day is the same in every time zone."""
    duels = [DUEL.in_language(language) for language in languages()]
    return {one.series.language: one for one in histories_of(player, duels, timedelta())}


def _played_in(player: Player | None, dailies: Sequence[Series]) -> list[dict[date, Played]]:
    if player is None:
        return [{} for _ in dailies]
    rows = Attempt.objects.filter(
        player=player,
        challenge__rules__in={series.rules for series in dailies},
        challenge__language__in={series.language for series in dailies},
        game__seats__index=0,
    ).values_list(
        "challenge__language",
        "challenge__rules",
        "challenge__date",
        "completed_the_day",
        "counts_until",
        "utc_offset",
        "game__code",
        "game__created_at",
        "game__ended_at",
        "game__end_reason",
        "game__seats__score",
        # A CASE, so that no completed day's guesses are read.
        Case(When(completed_the_day=True, then=True), default=Attempt.was_tried()),
    )
    played: dict[tuple[str, str], dict[date, Played]] = defaultdict(dict)
    for language, rules, day, *rest in rows:
        played[language, rules][day] = Played(day, *rest)
    return [played[series.language, series.rules] for series in dailies]


def _today_for(played: Played | None, series: Series, now: datetime) -> date:
    """In the zone of this attempt or, with none on record, the earliest date anywhere."""
    offset = played.utc_offset if played else None
    return series.today_at(series.latest_zone if offset is None else offset, now)
