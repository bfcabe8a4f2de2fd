"""Each server process vouches, every few seconds, for itself and for its open sockets.

So a player counts as present even when the browser has slowed a background tab's timers, and a gap
in the pulse shows that the service was down. The search for stragglers is started from here too,
and so is tidying on the embedded server, which has no Celery.
"""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games import metrics, presence, stragglers
from games.health import check_database
from games.housekeeping import tidy
from games.workers import in_worker

logger = logging.getLogger(__name__)

# The (code, seat) of each open socket in this process, by channel name.
open_sockets: dict[str, tuple[str, int]] = {}
metrics.sockets.set_function(lambda: len(open_sockets))

SEATS_AT_ONCE = 100
TIDY_INTERVAL = timedelta(hours=1)

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    if _tasks:
        return
    loops = [
        _repeat(_beat, presence.PULSE_INTERVAL),
        _repeat(stragglers.look, stragglers.LOOK_INTERVAL),
    ]
    if not settings.REDIS_URL:
        loops.append(_repeat(lambda: in_worker(tidy), TIDY_INTERVAL))
    # A clean context, or they would borrow the database connection of the first request.
    _tasks.extend(asyncio.create_task(loop, context=contextvars.Context()) for loop in loops)


async def _beat() -> None:
    seats = list(set(open_sockets.values()))
    # A few at a time, because moves wait for any thread that is busy for long.
    for start in range(0, len(seats), SEATS_AT_ONCE):
        await in_worker(presence.mark_seen, seats[start : start + SEATS_AT_ONCE], timezone.now())
        await asyncio.sleep(0.005)
    await in_worker(_vouch_for_service)


def _vouch_for_service() -> None:
    # Nobody can move while the database is down or full, so that is downtime too.
    check_database()
    presence.mark_service_up(timezone.now())


async def _repeat(work: Callable[[], Awaitable[object]], interval: timedelta) -> None:
    while True:
        try:
            await work()
        except Exception as error:
            logger.warning("Periodic work failed: %s", type(error).__name__)
        await asyncio.sleep(interval.total_seconds())
