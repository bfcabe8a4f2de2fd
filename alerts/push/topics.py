"""What there is to say of a game or the dailies, as things stand when an alert is about to go.

No sentence here is made from a secret, a guess or a line of chat.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from alerts.models import Alert, Kind, Preferences, Subscription
from alerts.push.timing import DAY, QuietHours, notice_for
from common.wording import language_name, left_in_words, listed
from daily.history import History, histories_of
from daily.series import SERIES, Series, dailies_in
from games.offer import offered_languages
from games.refusals import Refusal
from games.room.access import seat_held_by
from games.room.state import Room
from games.stats.entries import describe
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
            title = _("You have %(time_left)s left against %(name)s") % {
                "time_left": self._time_left,
                "name": self._name,
            }
            ways.append(self._say(Kind.DEADLINE, title, _("Guess by then, or you lose on time.")))
        if written is Kind.JOINED and not duel.sides[seat].moves:
            ways.append(self._joined())
        if written is not Kind.DEADLINE and duel.turn == seat:
            title = _("Your turn against %(name)s") % {"name": self._name}
            ways.append(self._say(Kind.TURN, title, self._urging))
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
            return _("You have %(time_left)s to guess.") % {"time_left": self._time_left}
        if self.room.duel.clock:
            return _("Your clock is running.")
        # Translators: "they" is the one opponent.
        return _("They are waiting for you.")

    def _challenge(self) -> News:
        game = self.room.game
        title = _("%(name)s challenges you") if game.is_challenge else _("%(name)s wants a rematch")
        if days := game.days:
            pace = ngettext("%(count)s day a move.", "%(count)s days a move.", days) % {
                "count": days
            }
        else:
            pace = _("It is a live game.")
        body = " ".join([pace, _("Choose a word to accept.")])
        return self._say(Kind.CHALLENGE, title % {"name": self._name}, body)

    def _paired(self) -> News:
        title = _("You have a slow game with %(name)s") % {"name": self._name}
        body = _("You have %(time_left)s to choose your word.") % {"time_left": self._time_left}
        return self._say(Kind.JOINED, title, body)

    def _joined(self) -> News:
        duel, game = self.room.duel, self.room.game
        is_host = self.seat == (game.asked_by or 0) and not game.is_quick_match
        title = _("%(name)s has joined") if is_host else _("Your game with %(name)s has begun")
        if duel.turn == self.seat:
            body = " ".join([_("You go first."), self._urging])
        elif duel.started:
            # Translators: "they" is the one opponent.
            body = _("They go first.")
        else:
            body = _("Choose your word to begin.")
        return self._say(Kind.JOINED, title % {"name": self._name}, body)

    def _result(self, ended_at: datetime) -> News:
        room, outcome = self.room, describe(self.room, self.seat).state
        if room.is_empty(1):
            body = _("Nobody joined.")
        else:
            # Translators: under an alert's title, such as "You won".
            body = _("Your game with %(name)s.") % {"name": self._name}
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
        title = ngettext(
            "Your %(count)s-day streak has %(time_left)s left",
            "Your %(count)s-day streak has %(time_left)s left",
            history.streak,
        ) % {"count": history.streak, "time_left": left_in_words(ends_at - now)}
        body = _way_to_keep(history.series)
        if others:
            names = listed(language_name(other.series.language) for other in others)
            body += " " + _("You have yet to play in %(languages)s too.") % {"languages": names}
        return [News(Kind.STREAK, title, body, history.url, ends_at)]

    def _offset(self, now: datetime) -> timedelta:
        return now.astimezone(self.quiet.zone).utcoffset() or timedelta()

    def _today(self, now: datetime) -> date:
        return self.series.today_at(self._offset(now), now)

    def _ends_at(self, day: date, now: datetime) -> datetime:
        return self.series.ends_at(day, self._offset(now))

    def _reminder_at(self, day: date, now: datetime) -> datetime:
        return self.quiet.reminder_at(self._ends_at(day, now), STREAK_NOTICE)


def _way_to_keep(series: Series) -> str:
    if series.is_puzzle and series.label:
        # Translators: "it" is a streak.
        text = _("Play Daily Colours (%(language)s) to keep it.")
    elif series.is_puzzle:
        # Translators: "it" is a streak.
        text = _("Play Daily Colours to keep it.")
    elif series.label:
        # Translators: "it" is a streak.
        text = _("Play the daily challenge (%(language)s) to keep it.")
    else:
        # Translators: "it" is a streak.
        text = _("Play the daily challenge to keep it.")
    return text % {"language": series.label}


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
            title = _("Today’s dailies are ready")
            url = reverse("home", query={"language": language} if series.label else None)
        elif series.is_puzzle:
            title = _("Today’s Daily Colours is ready")
        else:
            title = _("Today’s daily challenge is ready")
        body = _("Have you got a few minutes?")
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
