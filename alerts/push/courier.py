"""Sends the alerts that are due. Each goes in a task of its own, so none waits for another."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cache, partial
from typing import TypeVar

import aiohttp
from django.utils.http import parse_http_date_safe
from yarl import URL

from accounts.pool import run_and_release
from alerts.models import Alert
from alerts.push import delivery, outbox
from alerts.push.delivery import Answer
from alerts.push.parcels import Parcel
from games.live.looking import is_looking
from games.ops import outage

logger = logging.getLogger(__name__)

T = TypeVar("T")

INTERVAL = timedelta(seconds=0.5)
# Well within `outbox.CLAIM_LASTS`.
ANSWER_SECONDS = 10
STOP_SECONDS = 0.4
LONGEST_RETRY_AFTER = 24 * 60 * 60
CLAIMED_AT_ONCE = 20
# A service that hangs can hold this many, and is then passed over.
MOST_PER_SERVICE = 100

# Not the sockets' workers, where a burst of alerts would stand in front of moves.
_thread = ThreadPoolExecutor(1, thread_name_prefix="alerts")
_on_their_way: dict[asyncio.Task[None], str] = {}
# Services take turns on the thread, so that one's backlog of retries does not delay another's.
_turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)


async def send_what_is_due() -> None:
    """Returns once they have set off."""
    while True:
        loads = Counter(_on_their_way.values())
        busy = [service for service, load in loads.items() if load >= MOST_PER_SERVICE]
        alerts = await _blocking(partial(outbox.claim, CLAIMED_AT_ONCE, busy))
        for alert in alerts:
            task = asyncio.create_task(_carry(alert))
            _on_their_way[task] = alert.subscription.service
            task.add_done_callback(_on_their_way.pop)
        if len(alerts) < CLAIMED_AT_ONCE:
            return


async def stop() -> None:
    """An alert that is cut short goes again when its claim runs out."""
    if tasks := list(_on_their_way):
        await asyncio.wait(tasks, timeout=STOP_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=STOP_SECONDS)
    await _client().close()
    _client.cache_clear()


async def _carry(alert: Alert) -> None:
    async def in_turn(work: Callable[[], T]) -> T:
        async with _turns[alert.subscription.service]:
            return await _blocking(work)

    try:
        seats = await in_turn(partial(delivery.seats_that_show, alert))
        looking = any(await asyncio.gather(*(is_looking(*seat) for seat in seats)))
        if sending := await in_turn(partial(delivery.prepare, alert, is_looking=looking)):
            answer = await _post(sending.parcel)
            await in_turn(partial(delivery.record, sending, answer))
    except Exception as error:
        if not outage.record(error):  # After an outage, the claim runs out.
            logger.exception("An alert could not be sent")
            await in_turn(partial(delivery.record_failure, alert))


@cache
def _client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS),
    )


async def _post(parcel: Parcel) -> Answer:
    url = URL(parcel.endpoint, encoded=True)
    try:
        async with _client().post(
            url, data=parcel.body, headers=parcel.headers, allow_redirects=False
        ) as reply:
            return Answer(reply.status, _wait_asked(reply.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, TimeoutError):
        return Answer(None)


def _wait_asked(header: str) -> timedelta:
    """It is a number of seconds, or a date."""
    seconds = float(header) if header.isdecimal() else 0.0
    if moment := parse_http_date_safe(header):
        seconds = moment - time.time()
    return timedelta(seconds=min(seconds, LONGEST_RETRY_AFTER))


async def _blocking(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_thread, run_and_release, work)
