"""Who is in each room, its latest version, and since when the service has been up.

All of it is in the cache. Losing it only restarts the timers for a claim, and costs a ping a query.
"""

import asyncio
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from typing import Any

from django.conf import settings
from django.utils import timezone

from games.live import broadcast, cache

HEARTBEAT_INTERVAL = timedelta(seconds=8)
# A player, or the service, that has missed two heartbeats is gone.
GONE_AFTER = HEARTBEAT_INTERVAL * 2.5
ROLL_CALL_TIME = timedelta(seconds=1)
# A page with no socket asks for its view more often than this.
POLL_COUNTS_FOR = timedelta(seconds=4)

_UPTIME_KEY = "uptime"
_QUEUE_KEY = "queue"
_QUEUE_LIFETIME = timedelta(seconds=3)
# If a version could not be written, pings report the old one for no longer than this.
_VERSION_LIFETIME = timedelta(minutes=5)

# A game's code, and a seat in it.
Place = tuple[str, int]


@dataclass(frozen=True)
class Attendance:
    """All that the cache knows of a room, fetched in one round trip."""

    now: datetime
    last_seen: tuple[datetime | None, datetime | None]
    # When the service last came up; None while it is not known to be up.
    up_since: datetime | None
    version: int | None

    def is_present(self, seat: int) -> bool:
        seen = self.last_seen[seat]
        return seen is not None and self.now - seen < GONE_AFTER

    def claimable_at(
        self, seat: int, turn_started_at: datetime | None, arrived_at: datetime | None
    ) -> datetime | None:
        """When the player to move, in `seat`, can be made to forfeit, if nothing changes."""
        if not (turn_started_at and arrived_at and self.up_since):
            return None
        start = max(turn_started_at, arrived_at, self.up_since)
        idle: datetime = start + settings.CLAIM_AFTER_IDLE
        if self.is_present(seat):
            return idle
        away: datetime = max(start, self.last_seen[seat] or start) + settings.CLAIM_AFTER_AWAY
        return min(idle, away)


# Who is here


def attendance_in(code: str, now: datetime) -> Attendance:
    return attendances_in([code], now)[code]


def attendances_in(codes: Iterable[str], now: datetime) -> dict[str, Attendance]:
    codes = list(codes)
    found = cache.read([_UPTIME_KEY, *chain(*map(_keys_of, codes))])
    return {code: _attendance(code, found, now) for code in codes}


def present_among(seats: Iterable[Place], now: datetime) -> tuple[set[Place], datetime | None]:
    """Those who are here, and since when the service has been up."""
    places = {_seen_key(*place): place for place in seats}
    found = cache.read([_UPTIME_KEY, *places])
    up_since = _up_since(found.pop(_UPTIME_KEY, None), now)
    return {places[key] for key, seen in found.items() if now - seen < GONE_AFTER}, up_since


def mark_seen(code: str, seat: int, now: datetime) -> None:
    cache.write(_seen_key(code, seat), now, settings.CLAIM_AFTER_IDLE)


def mark_all_seen(seats: Iterable[Place], now: datetime) -> None:
    cache.write_many({_seen_key(*place): now for place in seats}, settings.CLAIM_AFTER_IDLE)


def note_presence(code: str, seat: int, now: datetime) -> tuple[Attendance, Attendance]:
    """Mark a player as seen. The result is the room's attendance before that, and after."""
    key, found = _seen_key(code, seat), cache.read([_UPTIME_KEY, *_keys_of(code)])
    mark_seen(code, seat, now)
    return _attendance(code, found, now), _attendance(code, found | {key: now}, now)


# Who is looking, which is more than having the game open


async def is_looking(code: str, seat: int) -> bool:
    """Each of the seat's sockets, on whichever server, answers if its page is showing."""
    attendance = await asyncio.to_thread(attendance_in, code, timezone.now())
    if not attendance.is_present(seat):
        return False
    key = f"looking:{secrets.token_hex(8)}"
    roll_call = {"type": "room.roll_call", "key": key}
    await broadcast.deliver([(broadcast.seat_group(code, seat), roll_call)])
    await asyncio.sleep(ROLL_CALL_TIME.total_seconds())
    return bool(await asyncio.to_thread(cache.read, [key, _polling_key(code, seat)]))


async def answer_roll_call(roll_call: broadcast.Event) -> None:
    # Not on a worker, where it could wait behind moves until it was too late.
    await asyncio.to_thread(cache.write, roll_call["key"], True, 10 * ROLL_CALL_TIME)


def mark_polling(code: str, seat: int) -> None:
    cache.write(_polling_key(code, seat), True, POLL_COUNTS_FOR)


# A room's version, so that a ping needs no query


def note_version(code: str, version: int) -> None:
    cache.write(_version_key(code), version, _VERSION_LIFETIME)


def recall_version(code: str, version: int) -> None:
    """For one that was read without the lock, and so must not replace a newer."""
    cache.write_if_absent(_version_key(code), version, _VERSION_LIFETIME)


def forget_versions(codes: Iterable[str]) -> None:
    cache.delete([_version_key(code) for code in codes])


# The service


def mark_service_up(now: datetime) -> None:
    up_since = _up_since(cache.read([_UPTIME_KEY]).get(_UPTIME_KEY), now)
    cache.write(_UPTIME_KEY, (up_since or now, now), GONE_AFTER)


def mark_queue() -> None:
    cache.write(_QUEUE_KEY, True, _QUEUE_LIFETIME)


def has_a_queue() -> bool:
    """Whether players are waiting to get back in, on any server. Nothing may run against them."""
    return bool(cache.read([_QUEUE_KEY]))


def _attendance(code: str, found: Mapping[str, Any], now: datetime) -> Attendance:
    first, second, version = map(found.get, _keys_of(code))
    return Attendance(now, (first, second), _up_since(found.get(_UPTIME_KEY), now), version)


def _up_since(uptime: tuple[datetime, datetime] | None, now: datetime) -> datetime | None:
    return uptime[0] if uptime and now - uptime[1] < GONE_AFTER else None


def _keys_of(code: str) -> tuple[str, str, str]:
    return _seen_key(code, 0), _seen_key(code, 1), _version_key(code)


def _seen_key(code: str, seat: int) -> str:
    return f"seen:{code}:{seat}"


def _polling_key(code: str, seat: int) -> str:
    return f"polling:{code}:{seat}"


def _version_key(code: str) -> str:
    return f"version:{code}"
