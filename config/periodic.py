"""The work that each server process, and Celery's worker, repeats for as long as it runs."""

import asyncio
import contextvars
import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from enum import Flag, auto
from inspect import iscoroutinefunction
from typing import Any, NamedTuple

from django.conf import settings

from alerts import mail
from clubs.rounds import close_finished
from common.database import run_and_release
from common.postgres import limit_waits
from games.lifecycle import tidy
from games.live import broadcast, downtime
from games.ops import health, outage
from games.room import overdue
from games.sockets import hub
from hosting import totals
from ladder.pairing import pair_everyone
from ladder.slow_seeks import pair_left_over

logger = logging.getLogger(__name__)

SECOND = timedelta(seconds=1)


class Where(Flag):
    SERVER = auto()
    WITH_REDIS = auto()
    # Celery's beat does it otherwise.
    WITHOUT_REDIS = auto()
    # Celery's worker, or the server if there is no Redis.
    SENDER = auto()


class Job(NamedTuple):
    work: Callable[[], Any]
    pause: timedelta
    where: Where = Where.SERVER


async def _send_alerts() -> None:
    # aiohttp is large, and a server that leaves this to Celery has no use for it.
    from alerts.push import sender

    await sender.keep_sending()


JOBS = {
    "heartbeat": Job(downtime.beat, downtime.BEAT_INTERVAL),
    "check the disk": Job(health.check_database, 8 * SECOND),
    "end overdue games": Job(overdue.sweep, SECOND),
    "call off strangers' offers": Job(overdue.call_off_barred_offers, 60 * SECOND),
    "end finished rounds": Job(close_finished, SECOND),
    "pair seeks": Job(pair_everyone, SECOND),
    "pair slow seeks": Job(pair_left_over, 60 * SECOND),
    "check sockets": Job(hub.check, hub.CHECK_INTERVAL),
    "keep sockets alive": Job(hub.keep_alive, hub.CHECK_INTERVAL),
    "hear other servers": Job(broadcast.relay, SECOND, Where.WITH_REDIS),
    "ping other servers": Job(broadcast.publish, broadcast.PING_INTERVAL, Where.WITH_REDIS),
    "count games": Job(totals.count_in_the_background, 30 * SECOND),
    "tidy": Job(tidy, timedelta(hours=1), Where.WITHOUT_REDIS),
    "send alerts": Job(_send_alerts, SECOND, Where.SENDER),
    "send mail": Job(mail.send_what_is_due, mail.INTERVAL, Where.SENDER),
}

# A server cannot do its job unless these succeed at least this often.
VITAL, STALLED_SECONDS = ("heartbeat", "end overdue games"), 10

_done_at: dict[str, float] = {}
_running: asyncio.Task[None] | None = None


def start() -> None:
    """In a server."""
    global _running
    if _running is None:
        limit_waits()
        broadcast.listen(hub.hear)
        _done_at.update(dict.fromkeys(VITAL, time.monotonic()))
        others = Where.WITH_REDIS if settings.REDIS_URL else Where.WITHOUT_REDIS | Where.SENDER
        # A clean context, or they would borrow the database connection of the first request.
        _running = asyncio.create_task(run(Where.SERVER | others), context=contextvars.Context())


def stalled_job() -> str | None:
    long_ago = time.monotonic() - STALLED_SECONDS
    return next((name for name in VITAL if _running and _done_at[name] < long_ago), None)


async def stop() -> None:
    if _running:
        _running.cancel()
        await asyncio.wait([_running], timeout=1)


async def run(where: Where) -> None:
    """Until it is cancelled."""
    async with asyncio.TaskGroup() as tasks:
        for name, job in JOBS.items():
            if job.where in where:
                repeat = _repeat if iscoroutinefunction(job.work) else _repeat_on_a_thread
                tasks.create_task(repeat(name, job))


async def _repeat(name: str, job: Job) -> None:
    while True:
        try:
            await job.work()
        except Exception as error:
            _report(name, error)
        await asyncio.sleep(job.pause.total_seconds())


async def _repeat_on_a_thread(name: str, job: Job) -> None:
    """Its own, so that no crowd delays it, and a daemon, so that no mail server delays an exit."""
    loop, has_turned, is_over = asyncio.get_running_loop(), threading.Event(), threading.Event()

    def repeat() -> None:
        while True:
            try:
                run_and_release(job.work)
                _done_at[name] = time.monotonic()
            except Exception as error:
                _report(name, error)
            if is_over.wait(job.pause.total_seconds()):
                return
            # A server whose event loop is stuck serves nobody, so its heartbeat has to stop too.
            has_turned.clear()
            loop.call_soon_threadsafe(has_turned.set)
            has_turned.wait()

    threading.Thread(target=repeat, name=name, daemon=True).start()
    try:
        await loop.create_future()
    finally:
        is_over.set()


def _report(name: str, error: Exception) -> None:
    outage.record(error)
    logger.error("The job %r failed", name, exc_info=error)
