"""Sends the alerts that are due. Each goes in a task of its own, so none waits for another.

An alert holds no words. Its game is read as it is about to go, so one that has become untrue is
never sent. The loop runs in Celery's worker, or in the server itself where there is no Redis.
"""

import asyncio
import logging
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import TypeVar
from weakref import WeakValueDictionary

import aiohttp
from django.utils import timezone, translation
from django.utils.http import parse_http_date_safe
from yarl import URL

from accounts.access import is_inside
from alerts.models import Alert, Kind, Preferences, Subscription
from alerts.push import outbox
from alerts.push.timing import backoff
from alerts.push.topics import News, quiet_hours, topic_of
from alerts.push.webpush import PushRequest, build_request, service_of
from common import threads
from common.outcomes import Work, report
from games.live.presence import is_looking
from games.models import Game
from games.ops import outage
from games.room.view import timestamp
from games.stats.inbox import inbox_of

logger = logging.getLogger(__name__)

T = TypeVar("T")

INTERVAL = timedelta(seconds=0.5)
REPORT_SECONDS = 60
# Well within `outbox.CLAIM_LASTS`.
ANSWER_SECONDS = 10
STOP_SECONDS = 0.4
# A page that has just been hidden or closed may take this long to say so.
LEAVING_SECONDS = 1
LONGEST_RETRY_AFTER = 24 * 60 * 60
CLAIMED_AT_ONCE = 20
# A service that hangs can hold this many, and is then passed over.
MOST_PER_SERVICE = 100
# Someone who is looking at a game may still leave it without guessing.
REMIND_AGAIN_AFTER = timedelta(minutes=10)
LAST_CHANCE_AFTER = timedelta(minutes=1)
# A message may be 4 KB at most.
MOST_CODES = 100
# Microsoft's service throttles with 406.
COME_BACK_LATER = frozenset({406, 408, 429})
# The browser has unsubscribed, which is no fault.
GONE = frozenset({404, 410})

_in_flight: dict[asyncio.Task[None], str] = {}
# Services take turns on the threads, so that one's backlog of retries does not delay another's.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class Delivery:
    alert: Alert
    request: PushRequest
    reminder: tuple[Kind, datetime] | None


@dataclass(frozen=True)
class Answer:
    # None if the service could not be reached, or took too long.
    status: int | None
    retry_after: timedelta = timedelta()


async def keep_sending() -> None:
    """Until it fails or is cancelled."""
    report_at = time.monotonic()
    try:
        while True:
            await send_what_is_due()
            if time.monotonic() >= report_at:
                await _blocking(partial(report, Work.SENDER))
                report_at = time.monotonic() + REPORT_SECONDS
            await asyncio.sleep(INTERVAL.total_seconds())
    except asyncio.CancelledError:
        await stop()
        raise


async def send_what_is_due() -> None:
    """Returns once they have set off."""
    while True:
        loads = Counter(_in_flight.values())
        busy = [service for service, load in loads.items() if load >= MOST_PER_SERVICE]
        alerts = await _blocking(partial(outbox.claim, CLAIMED_AT_ONCE, busy))
        for alert in alerts:
            task = asyncio.create_task(_send(alert))
            _in_flight[task] = alert.subscription.service
            task.add_done_callback(_in_flight.pop)
        if len(alerts) < CLAIMED_AT_ONCE:
            return


async def stop() -> None:
    """An alert that is cut short goes again when its claim runs out."""
    if tasks := list(_in_flight):
        await asyncio.wait(tasks, timeout=STOP_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=STOP_SECONDS)
    await _client().close()
    _client.cache_clear()


async def _send(alert: Alert) -> None:
    async def in_turn(work: Callable[[], T]) -> T:
        async with _turns.setdefault(alert.subscription.service, asyncio.Lock()):
            return await _blocking(work)

    try:
        if looking := await in_turn(partial(_is_on_screen, alert)):
            await asyncio.sleep(LEAVING_SECONDS)
            looking = await in_turn(partial(_is_on_screen, alert))
        if delivery := await in_turn(partial(prepare, alert, is_looking=looking)):
            answer = await _post(delivery.request)
            await in_turn(partial(record, delivery, answer))
    except Exception as error:
        if not outage.record(error):  # After an outage, the claim runs out.
            logger.exception("An alert could not be sent")
            await in_turn(partial(_record_failure, alert))


async def _blocking(work: Callable[[], T]) -> T:
    return await threads.PAGES.run(work, "alerts")


def _is_on_screen(alert: Alert) -> bool:
    """Whether its player would see this news without an alert. A rematch shows in the last game."""
    earlier = Game.objects.filter(code=alert.topic).values_list("rematch_of", flat=True)
    codes = [alert.topic, *earlier] if alert.kind == Kind.CHALLENGE else [alert.topic]
    return is_looking(alert.subscription.player_id, codes)


def prepare(alert: Alert, *, is_looking: bool) -> Delivery | None:
    """None if there is nothing to send now. The alert has then been dealt with."""
    with translation.override(alert.subscription.player.language):
        return _prepare(alert, is_looking=is_looking)


def _prepare(alert: Alert, *, is_looking: bool) -> Delivery | None:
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
    elif quiet_now := quiet.around(now):
        outbox.put_off(alert, quiet_now[1])
    else:
        request = build_request(to, _message(alert, news, now), news.stale_at - now)
        return Delivery(alert, request, reminder)
    return None


def _is_in_force(subscription: Subscription) -> bool:
    """Its player may have signed out since it was read, or its service left the settings."""
    if not is_inside(subscription.player_id):
        return False
    user = subscription.player.user
    is_stored = Subscription.objects.filter(pk=subscription.pk).exists()
    return (
        is_stored and (user is None or user.is_active) and bool(service_of(subscription.endpoint))
    )


def _message(alert: Alert, news: News, now: datetime) -> dict[str, object]:
    awaiting = [entry.game.code for entry in inbox_of(alert.subscription.player).awaiting]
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


@cache
def _client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS),
    )


async def _post(request: PushRequest) -> Answer:
    url = URL(request.endpoint, encoded=True)
    try:
        async with _client().post(
            url, data=request.body, headers=request.headers, allow_redirects=False
        ) as reply:
            return Answer(reply.status, _retry_after(reply.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, TimeoutError):
        return Answer(None)


def _retry_after(header: str) -> timedelta:
    """It is a number of seconds, or a date."""
    seconds = float(header) if header.isdecimal() else 0.0
    if moment := parse_http_date_safe(header):
        seconds = moment - time.time()
    return timedelta(seconds=min(seconds, LONGEST_RETRY_AFTER))


def record(delivery: Delivery, answer: Answer) -> None:
    alert, status = delivery.alert, answer.status
    if status not in GONE:
        report(Work.PUSH, "" if status and status < 300 else str(status or "connection"))
    if status is None or status in COME_BACK_LATER or status >= 500:
        wait = max(backoff(alert.attempts + 1) * random.uniform(1, 1.25), answer.retry_after)
        outbox.put_off(alert, timezone.now() + wait, failed=True)
        return
    if status in GONE:
        Subscription.objects.filter(pk=alert.subscription_id).delete()
    elif status >= 300:
        logger.warning("%s refused an alert with status %d", alert.subscription.service, status)
    outbox.finish(alert, delivery.reminder)


def _record_failure(alert: Alert) -> None:
    """A fault of our own is retried too, and ever more rarely."""
    outbox.put_off(alert, timezone.now() + backoff(alert.attempts + 1), failed=True)
