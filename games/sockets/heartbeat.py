"""Each server process vouches, every few seconds, for itself and for its open sockets.

So a player counts as present even when the browser has slowed a background tab's timers, and a gap
in the heartbeat shows that the service was down.
"""

import asyncio

from django.utils import timezone

from games.live import presence
from games.ops import metrics
from games.ops.health import check_database
from games.sockets.workers import in_worker

# The (code, seat) of each open socket in this process, by channel name.
open_sockets: dict[str, tuple[str, int]] = {}
metrics.sockets.set_function(lambda: len(open_sockets))

SEATS_AT_ONCE = 500


async def beat() -> None:
    seats = list(set(open_sockets.values()))
    # A few at a time, because moves wait for any thread that is busy for long.
    for start in range(0, len(seats), SEATS_AT_ONCE):
        await in_worker(
            presence.mark_all_seen, seats[start : start + SEATS_AT_ONCE], timezone.now()
        )
        await asyncio.sleep(0.005)
    await in_worker(_vouch_for_service)


def _vouch_for_service() -> None:
    # Nobody can move while the database is down or full, so that is downtime too.
    check_database()
    if not presence.has_a_queue():
        presence.mark_service_up(timezone.now())
