"""The work that each server process, and Celery's worker, repeats for as long as it runs."""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from datetime import timedelta

from django.conf import settings

from alerts import inbox, mail
from clubs import sockets as races
from common.database import run_and_release
from games.lifecycle import tidy
from games.live import backlog, presence
from games.room import downtime
from games.sockets import heartbeat, resync, timekeeper
from games.sockets.workers import in_worker
from ladder import jobs as seeks

logger = logging.getLogger(__name__)

TIDY_INTERVAL = timedelta(hours=1)

_tasks: list[asyncio.Task[None]] = []
_senders: list[asyncio.Task[None]] = []


def start() -> None:
    if _tasks:
        return
    loops = [
        _repeat(heartbeat.beat, presence.HEARTBEAT_INTERVAL),
        _repeat(timekeeper.beat, downtime.BEAT_INTERVAL),
        _repeat(timekeeper.report_backlog, backlog.INTERVAL),
        _repeat(timekeeper.sweep, timekeeper.SWEEP_INTERVAL),
        _repeat(resync.go_round, resync.INTERVAL),
        _repeat(resync.catch_up, resync.INTERVAL),
        _repeat(seeks.pair_everyone, seeks.INTERVAL),
        _repeat(seeks.attend_to_sockets, seeks.INTERVAL),
        _repeat(inbox.attend_to_sockets, inbox.INTERVAL),
        _repeat(races.send_news, races.INTERVAL),
        _repeat(races.sweep, timekeeper.SWEEP_INTERVAL),
    ]
    if not settings.REDIS_URL:  # The embedded server has no Celery to do it.
        loops.append(_repeat(lambda: in_worker(tidy), TIDY_INTERVAL))
        _senders.append(asyncio.create_task(send_alerts(), context=contextvars.Context()))
    # A clean context, or they would borrow the database connection of the first request.
    _tasks.extend(asyncio.create_task(loop, context=contextvars.Context()) for loop in loops)


async def stop() -> None:
    """Only the sender of alerts has anything to close."""
    for task in _senders:
        task.cancel()
    await asyncio.gather(*_senders, return_exceptions=True)


async def send_alerts() -> None:
    """Until it is cancelled."""
    # aiohttp is large, and a server that leaves this to Celery has no use for it.
    from alerts.push import sender

    try:
        async with asyncio.TaskGroup() as loops:
            loops.create_task(_repeat(sender.send_what_is_due, sender.INTERVAL))
            loops.create_task(_repeat(_send_mail, mail.INTERVAL))
    finally:
        await sender.stop()


async def _send_mail() -> None:
    """Not in an executor, whose threads hold up an exit: a mail server may take minutes."""
    done: Future[None] = Future()
    done.set_running_or_notify_cancel()

    def send() -> None:
        try:
            done.set_result(run_and_release(mail.send_what_is_due))
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=send, name="mail", daemon=True).start()
    await asyncio.wrap_future(done)


async def _repeat(work: Callable[[], Awaitable[object]], interval: timedelta) -> None:
    while True:
        try:
            await work()
        except Exception as error:
            logger.warning("Periodic work failed: %s", type(error).__name__)
        await asyncio.sleep(interval.total_seconds())
