"""What there is to say of a game or the dailies, as things stand when an alert is about to go.

No sentence here is made from a secret, a guess or a line of chat.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.text import get_text_list

from accounts.models import Player
from alerts.models import Alert, Kind, Preferences, Subscription
from alerts.push.timing import DAY, QuietHours, notice_for
from common.wording import left_in_words
from daily.history import History, histories_of
from daily.series import SERIES, Series, dailies_in
from games.offer import offered_languages
from games.refusals import Refusal
from games.room.access import seat_held_by
from games.room.state import Room
from games.stats.inbox import describe
from games.web.languages import usual_word_set

RESULT_IS_NEWS_FOR = timedelta(days=2)
STREAK_NOTICE = timedelta(hours=3)


@dataclass(frozen=True)
class News:
    kind: Kind
    title: str
    body: str
    url: str
    stale_at: datetime


@dataclass(frozen=True)
class GameTopic:
    room: Room
    seat: int
    quiet: QuietHours

    def reminder(self, now: datetime) -> tuple[Kind, datetime] | None:
        """The next one that is still to come."""
        moment = self._reminder_at()
        return (Kind.DEADLINE, moment) if moment and moment > now else None

    def news(self, written: Kind, now: datetime) -> list[News]:
        """The ways to tell an alert that was `written` as this kind, best first. None if untrue."""
        duel, seat = self.room.duel, self.seat
        if duel.ending:
            is_unseen = written is Kind.RESULT and self.room.seats[seat].unseen
            return [self._result(duel.ending.at)] if is_unseen else []
        if written is Kind.CHALLENGE:
            return [self._challenge()] if self.room.is_asked(seat) else []
        if self.room.game.is_quick_match and not duel.started:
            return [self._paired()] if duel.needs_secret(seat) else []
        ways = []
        if (moment := self._reminder_at()) and moment <= now:
            title = f"{self._time_left.capitalize()} left against {self._name}"
            ways.append(self._say(Kind.DEADLINE, title, "Guess by then, or you lose on time."))
        if written is Kind.JOINED and not duel.sides[seat].moves:
            ways.append(self._joined())
        if written is not Kind.DEADLINE and duel.turn == seat:
            ways.append(self._say(Kind.TURN, f"Your turn against {self._name}", self._urging))
        return ways

    def _reminder_at(self) -> datetime | None:
        duel = self.room.duel
        if duel.move_by is None or duel.move_time is None or duel.turn != self.seat:
            return None
        return self.quiet.reminder_at(duel.move_by, notice_for(duel.move_time))

    @property
    def _name(self) -> str:
        return self.room.name_of(1 - self.seat)

    @property
    def _time_left(self) -> str:
        return describe(self.room, self.seat).time_left

    @property
    def _urging(self) -> str:
        if self.room.duel.move_by:
            return f"You have {self._time_left} to guess."
        return "Your clock is running." if self.room.duel.clock else "They are waiting for you."

    def _challenge(self) -> News:
        days, wish = self.room.game.days, "wants a rematch"
        title = f"{self._name} {'challenges you' if self.room.game.is_challenge else wish}"
        pace = f"{days} day{pluralize(days)} a move." if days else "It is a live game."
        return self._say(Kind.CHALLENGE, title, f"{pace} Choose a word to accept.")

    def _paired(self) -> News:
        body = f"You have {self._time_left} to choose your word."
        return self._say(Kind.JOINED, f"You have a slow game with {self._name}", body)

    def _joined(self) -> News:
        duel, game = self.room.duel, self.room.game
        is_host = self.seat == (game.asked_by or 0) and not game.is_quick_match
        title = f"{self._name} has joined" if is_host else f"Your game with {self._name} has begun"
        if duel.turn == self.seat:
            return self._say(Kind.JOINED, title, f"You go first. {self._urging}")
        body = "They go first." if duel.started else "Choose your word to begin."
        return self._say(Kind.JOINED, title, body)

    def _result(self, ended_at: datetime) -> News:
        room, outcome = self.room, describe(self.room, self.seat).state
        body = "Nobody joined." if room.is_empty(1) else f"Your game with {self._name}."
        url = room.game.get_absolute_url()
        return News(Kind.RESULT, outcome, body, url, ended_at + RESULT_IS_NEWS_FOR)

    def _say(self, kind: Kind, title: str, body: str) -> News:
        stale_at = self.room.duel.deadline or self.room.duel.expires_at or self.room.now + DAY
        return News(kind, title, body, self.room.game.get_absolute_url(), stale_at)


@dataclass(frozen=True)
class StreakTopic:
    """One daily in all its languages, whose days end together. They share one alert."""

    player: Player
    series: Series
    quiet: QuietHours

    def reminder(self, now: datetime) -> tuple[Kind, datetime] | None:
        moments = (self._reminder_at(self._today(now) + ahead * DAY, now) for ahead in range(3))
        return Kind.STREAK, next(moment for moment in moments if moment > now)

    def news(self, written: Kind, now: datetime) -> list[News]:
        today = self._today(now)
        dailies = [self.series.in_language(language) for language in offered_languages()]
        histories = histories_of(self.player, dailies, self._offset(now))
        at_risk = [one for one in histories if one.streak and not one.has_ended(today)]
        if not at_risk or now < self._reminder_at(today, now):
            return []
        history, *others = sorted(at_risk, key=lambda one: -one.streak)
        ends_at = self._ends_at(today, now)
        title = f"Your {history.streak}-day streak ends in {left_in_words(ends_at - now)}"
        daily = "Daily Colours" if self.series.is_puzzle else "the daily challenge"
        body = f"Play {history.series.labelled(daily)} to keep it."
        if others:
            names = get_text_list([o.series.word_set.language.english_name for o in others], "and")
            body += f" You have yet to play in {names} too."
        return [News(Kind.STREAK, title, body, history.url, ends_at)]

    def _offset(self, now: datetime) -> timedelta:
        return now.astimezone(self.quiet.zone).utcoffset() or timedelta()

    def _today(self, now: datetime) -> date:
        return self.series.today_at(self._offset(now), now)

    def _ends_at(self, day: date, now: datetime) -> datetime:
        return self.series.ends_at(day, self._offset(now))

    def _reminder_at(self, day: date, now: datetime) -> datetime:
        return self.quiet.reminder_at(self._ends_at(day, now), STREAK_NOTICE)


@dataclass(frozen=True)
class DailiesTopic:
    """The reminder to play: once in each of the device's days, at the time that was chosen."""

    player: Player
    at: time
    quiet: QuietHours

    def reminder(self, now: datetime) -> tuple[Kind, datetime] | None:
        today = now.astimezone(self.quiet.zone).date()
        moments = (self._reminder_at(today + ahead * DAY) for ahead in range(3))
        return Kind.DAILY, next(moment for moment in moments if moment > now)

    def news(self, written: Kind, now: datetime) -> list[News]:
        local = now.astimezone(self.quiet.zone)
        today, offset = local.date(), local.utcoffset() or timedelta()
        histories = histories_of(self.player, dailies_in(*offered_languages()), offset)
        endings = (one.ended_at for history in histories for one in history.played.values())
        has_played = any(at and at >= self._moment(today) for at in endings)
        language = self._language(histories)
        both = [history for history in histories if history.series.language == language]
        # The duel's day may have begun yesterday evening, and some people play only one daily.
        theirs = [history for history in both if history.played] or both
        waiting = [history for history in theirs if not history.has_ended(history.today)]
        if has_played or not waiting or now < self._reminder_at(today):
            return []
        series, url = waiting[0].series, waiting[0].url
        if len(waiting) > 1:
            title = "Today\u2019s dailies are ready"
            url = reverse("home", query={"language": language} if series.label else None)
        elif series.is_puzzle:
            title = "Today\u2019s Daily Colours is ready"
        else:
            title = "Today\u2019s daily challenge is ready"
        body = "Have you got a few minutes?"
        return [News(Kind.DAILY, series.labelled(title), body, url, self._moment(today + DAY))]

    def _language(self, histories: list[History]) -> str:
        """The one that they chose or, if they have only followed links, play most."""
        if self.player.word_language:
            return usual_word_set(self.player).language.code
        return max(histories, key=lambda history: len(history.played)).series.language

    def _moment(self, day: date, at: time = time.min) -> datetime:
        return datetime.combine(day, at, self.quiet.zone).astimezone(UTC)

    def _reminder_at(self, day: date) -> datetime:
        midnight = self._moment(day + DAY)
        return self.quiet.reminder_at(midnight, midnight - self._moment(day, self.at))


Topic = GameTopic | StreakTopic | DailiesTopic


def quiet_hours(subscription: Subscription, preferences: Preferences) -> QuietHours:
    return QuietHours(ZoneInfo(subscription.zone), preferences.quiet_from, preferences.quiet_until)


def topic_of(alert: Alert, quiet: QuietHours) -> Topic | None:
    """None for a game that is deleted, or is no longer this player's."""
    player = alert.subscription.player
    if alert.kind == Kind.STREAK:
        return StreakTopic(player, SERIES[alert.topic], quiet)
    if alert.kind == Kind.DAILY:
        return DailiesTopic(player, Preferences.of(player).daily_at, quiet)
    with suppress(Refusal):
        room = Room.load(alert.topic)
        if (seat := seat_held_by(room, player.pk)) is not None:
            return GameTopic(room, seat, quiet)
    return None
