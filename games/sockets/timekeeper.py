"""Each server process keeps time for every game, whoever is connected to it."""

import asyncio
import logging
from datetime import timedelta

from games.live import backlog
from games.ops import outage
from games.room import downtime
from games.sockets.workers import in_worker
from games.upkeep import timekeeping

logger = logging.getLogger(__name__)

SWEEP_INTERVAL = timedelta(seconds=1)

_was_down = False


async def beat() -> None:
    global _was_down
    if await in_worker(downtime.beat):
        _was_down = True


async def report_backlog() -> None:
    if codes := backlog.slow_games():
        await asyncio.to_thread(backlog.report, codes)  # The workers may be what is busy.


async def sweep() -> None:
    """Apart from the beat, so that a game whose lock is held cannot look like an outage."""
    global _was_down
    # After an outage, a page that stayed connected has to be sent the time that it got back.
    find = timekeeping.games_with_deadlines if _was_down else timekeeping.overdue_games
    _was_down = False
    for code in await in_worker(find):
        try:
            await in_worker(timekeeping.bring_up_to_date, [code])
        except Exception as error:
            if outage.service_behind(error):
                raise
            logger.exception("A game could not be brought up to date")  # The rest still can.
