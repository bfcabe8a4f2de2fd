"""Each server process keeps time for every game, whoever is connected to it."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

from common.database import run_and_release
from games.live import backlog, presence
from games.ops import outage
from games.room import downtime, overdue
from games.sockets import admission
from games.sockets.workers import in_worker

logger = logging.getLogger(__name__)

SWEEP_INTERVAL = timedelta(seconds=1)

_beating_thread = ThreadPoolExecutor(1, thread_name_prefix="beat")
_was_down = False
_is_retired = False


async def beat() -> None:
    global _was_down
    if _is_retired:
        return
    work = partial(_beat, is_crowded=admission.is_crowded())
    # Not on a worker, where a queue of moves would look like an outage.
    if await asyncio.get_running_loop().run_in_executor(_beating_thread, run_and_release, work):
        _was_down = True


def _beat(*, is_crowded: bool) -> bool:
    """No server beats while any has a queue of sockets, so that time is downtime.

    The heartbeat is the whole site's, so a flood of new sockets at one server stops every clock.
    """
    if is_crowded:
        presence.mark_queue()
    return not (is_crowded or presence.has_a_queue()) and downtime.beat()


def retire() -> None:
    """This server is stopping. It may take seconds to end, in which it serves nobody."""
    global _is_retired
    _is_retired = True


async def report_backlog() -> None:
    if codes := backlog.slow_games():
        await asyncio.to_thread(backlog.report, codes)  # The workers may be what is busy.


async def sweep() -> None:
    """Apart from the beat, so that a game whose lock is held cannot look like an outage."""
    global _was_down
    if admission.is_crowded():  # The clocks have stopped.
        return
    # After an outage, a page that stayed connected has to be sent the time that it got back.
    find = overdue.games_against_the_clock if _was_down else overdue.overdue_games
    _was_down = False
    for code in await in_worker(find):
        try:
            await in_worker(overdue.bring_up_to_date, [code])
        except Exception as error:
            if outage.service_behind(error):
                raise
            logger.exception("A game could not be brought up to date")  # The rest still can.
