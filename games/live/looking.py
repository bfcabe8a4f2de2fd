"""Whether a player has a game in front of them now, which is more than having it open.

Nothing is recorded until somebody asks. Then each of the seat's sockets, on whichever server,
answers through the cache if its page is showing.
"""

import asyncio
import secrets
from datetime import timedelta

from django.utils import timezone

from games.live import broadcast, cache
from games.live.attendance import attendance_in

ANSWER_TIME = timedelta(seconds=1)
# A page with no socket asks for its view more often than this.
POLL_COUNTS_FOR = timedelta(seconds=4)


def mark_polling(code: str, seat: int) -> None:
    cache.write({_polling_key(code, seat): True}, POLL_COUNTS_FOR)


async def answer(roll_call: broadcast.Event) -> None:
    # Not on a worker, where it could wait behind moves until it was too late.
    await asyncio.to_thread(cache.write, {roll_call["key"]: True}, 10 * ANSWER_TIME)


async def is_looking(code: str, seat: int) -> bool:
    attendance = await asyncio.to_thread(attendance_in, code, timezone.now())
    if not attendance.is_present(seat):
        return False
    key = f"looking:{secrets.token_hex(8)}"
    roll_call = {"type": "room.roll_call", "key": key}
    await broadcast.deliver([(broadcast.seat_group(code, seat), roll_call)])
    await asyncio.sleep(ANSWER_TIME.total_seconds())
    return bool(await asyncio.to_thread(cache.read, [key, _polling_key(code, seat)]))


def _polling_key(code: str, seat: int) -> str:
    return f"polling:{code}:{seat}"
