"""Who is here, kept in the cache. Losing the cache only ever restarts a clock."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

logger = logging.getLogger(__name__)

PULSE_INTERVAL = timedelta(seconds=8)
# A player, or the service, that has missed two pulses is gone.
GONE_AFTER = PULSE_INTERVAL * 2.5
# If a version could not be written, pings report the old one for no longer than this.
VERSION_LIFETIME = timedelta(seconds=60)

_UPTIME_KEY = "uptime"


@dataclass(frozen=True)
class Attendance:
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


def attendance(code: str, now: datetime) -> Attendance:
    keys = [_seen_key(code, 0), _seen_key(code, 1), _UPTIME_KEY, _version_key(code)]
    found = _read(keys)
    first, second, uptime, version = (found.get(key) for key in keys)
    return Attendance(now, (first, second), _up_since(uptime, now), version)


def mark_seen(seats: Iterable[tuple[str, int]], now: datetime) -> None:
    _write({_seen_key(code, seat): now for code, seat in seats}, settings.CLAIM_AFTER_IDLE)


def remember_version(code: str, version: int) -> None:
    _write({_version_key(code): version}, VERSION_LIFETIME)


def mark_service_up(now: datetime) -> None:
    up_since = _up_since(_read([_UPTIME_KEY]).get(_UPTIME_KEY), now)
    _write({_UPTIME_KEY: (up_since or now, now)}, GONE_AFTER)


def _up_since(uptime: tuple[datetime, datetime] | None, now: datetime) -> datetime | None:
    return uptime[0] if uptime and now - uptime[1] < GONE_AFTER else None


def _seen_key(code: str, seat: int) -> str:
    return f"seen:{code}:{seat}"


def _version_key(code: str) -> str:
    return f"version:{code}"


def _read(keys: list[str]) -> dict[str, Any]:
    try:
        return cache.get_many(keys)
    except RedisError as error:
        logger.warning("Could not read presence: %s", error)
        return {}


def _write(values: Mapping[str, object], lifetime: timedelta) -> None:
    try:
        cache.set_many(dict(values), lifetime.total_seconds())
    except RedisError as error:
        logger.warning("Could not write presence: %s", error)
