"""The database's side of sending one alert: what to send, and what the answer means."""

import logging
import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from alerts.models import Alert, Kind, Preferences, Subscription
from alerts.push import outbox
from alerts.push.parcels import Parcel, wrap
from alerts.push.services import service_of
from alerts.push.timing import backoff
from alerts.push.topics import News, quiet_hours, topic_of
from games.models import Seat
from games.room.view import timestamp
from games.stats.open_games import activity_of

logger = logging.getLogger(__name__)

# Someone who is looking at a game may still leave it without guessing.
REMIND_AGAIN_AFTER = timedelta(minutes=10)
LAST_CHANCE_AFTER = timedelta(minutes=1)
# A message may be 4 KB at most.
MOST_CODES = 100
# Microsoft's service throttles with 406.
COME_BACK_LATER = frozenset({406, 408, 429})


@dataclass(frozen=True)
class Sending:
    alert: Alert
    parcel: Parcel
    reminder: tuple[Kind, datetime] | None


@dataclass(frozen=True)
class Answer:
    # None if the service could not be reached, or took too long.
    status: int | None
    retry_after: timedelta = timedelta()


def seats_that_show(alert: Alert) -> list[tuple[str, int]]:
    """Where its player would see this news without an alert."""
    theirs = Seat.objects.filter(player=alert.subscription.player_id, game__code=alert.topic)
    if (found := theirs.values_list("index", "game__rematch_of").first()) is None:
        return []
    seat, earlier = found
    is_rematch_offer = earlier and alert.kind == Kind.CHALLENGE
    return [(alert.topic, seat), (earlier, seat)] if is_rematch_offer else [(alert.topic, seat)]


def prepare(alert: Alert, *, is_looking: bool) -> Sending | None:
    """None if there is nothing to send now. The alert has then been dealt with."""
    to, now = alert.subscription, timezone.now()
    preferences = Preferences.of(to.player)
    quiet = quiet_hours(to, preferences)
    if not _is_in_force(to) or (topic := topic_of(alert, quiet)) is None:
        outbox.finish(alert)
        return None
    reminder = topic.reminder(now)
    reminder = reminder if reminder and preferences.wants(reminder[0]) else None
    ways = topic.news(Kind(alert.kind), now)
    news = next((way for way in ways if preferences.wants(way.kind) and way.stale_at > now), None)

    if news is None or (is_looking and news.kind is not Kind.DEADLINE):
        outbox.finish(alert, reminder)
    elif is_looking:
        is_last_chance = quiet.around(now + REMIND_AGAIN_AFTER) and not quiet.around(now)
        outbox.put_off(alert, now + (LAST_CHANCE_AFTER if is_last_chance else REMIND_AGAIN_AFTER))
    elif hush := quiet.around(now):
        outbox.put_off(alert, hush[1])
    else:
        parcel = wrap(to, _message(alert, news, now), news.stale_at - now)
        return Sending(alert, parcel, reminder)
    return None


def _is_in_force(subscription: Subscription) -> bool:
    """Its player may have signed out since it was read, or its service left the settings."""
    user = subscription.player.user
    is_stored = Subscription.objects.filter(pk=subscription.pk).exists()
    return (
        is_stored and (user is None or user.is_active) and bool(service_of(subscription.endpoint))
    )


def _message(alert: Alert, news: News, now: datetime) -> dict[str, object]:
    awaiting = [entry.game.code for entry in activity_of(alert.subscription.player).awaiting]
    return {
        "title": news.title,
        "body": news.body,
        "url": news.url,
        "kind": news.kind.value,
        "id": f"{alert.serial}-{news.kind}",
        "tag": alert.topic,
        "sent_at": timestamp(now),
        "count": len(awaiting),
        "awaiting": awaiting[:MOST_CODES],
    }


def record(sending: Sending, answer: Answer) -> None:
    alert, status = sending.alert, answer.status
    if status is None or status in COME_BACK_LATER or status >= 500:
        wait = max(backoff(alert.attempts + 1) * random.uniform(1, 1.25), answer.retry_after)
        outbox.put_off(alert, timezone.now() + wait, failed=True)
        return
    if status in {404, 410}:
        Subscription.objects.filter(pk=alert.subscription_id).delete()
    elif status >= 300:
        logger.warning("%s refused an alert with status %d", alert.subscription.service, status)
    outbox.finish(alert, sending.reminder)


def record_failure(alert: Alert) -> None:
    """A fault of our own is retried too, and ever more rarely."""
    outbox.put_off(alert, timezone.now() + backoff(alert.attempts + 1), failed=True)
