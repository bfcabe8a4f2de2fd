"""Each server process vouches, every few seconds, for itself and for its open sockets.

So a player counts as present even when the browser has slowed a background tab's timers, and a gap
in the pulse shows that the service was down.
"""

import asyncio
import contextvars
import logging

from django.db import connection
from django.utils import timezone

from games import presence
from games.workers import in_worker

logger = logging.getLogger(__name__)

# The (code, seat) of each open socket in this process, by channel name.
open_sockets: dict[str, tuple[str, int]] = {}

_task: asyncio.Task[None] | None = None


def start() -> None:
    global _task
    if _task is None or _task.done():
        # A clean context, or it would borrow the database connection of the first request.
        _task = asyncio.create_task(_run(), context=contextvars.Context())


def beat(seats: set[tuple[str, int]]) -> None:
    # Nobody can move while the database is down, so that is downtime too.
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    now = timezone.now()
    presence.mark_seen(seats, now)
    presence.mark_service_up(now)


async def _run() -> None:
    while True:
        try:
            await in_worker(beat, set(open_sockets.values()))
        except Exception as error:
            logger.warning("Missed a pulse: %s", type(error).__name__)
        await asyncio.sleep(presence.PULSE_INTERVAL.total_seconds())
