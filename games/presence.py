"""Who is here, kept in the cache. Losing the cache only ever restarts a clock."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from typing import Any

from django.conf import settings
from django.core.cache import cache

from games import outage

PULSE_INTERVAL = timedelta(seconds=8)
# A player, or the service, that has missed two pulses is gone.
GONE_AFTER = PULSE_INTERVAL * 2.5
# If a version could not be written, pings report the old one for no longer than this.
VERSION_LIFETIME = timedelta(minutes=5)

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
    return attendances([code], now)[code]


def attendances(codes: Iterable[str], now: datetime) -> dict[str, Attendance]:
    keys = {code: (_seen_key(code, 0), _seen_key(code, 1), _version_key(code)) for code in codes}
    found = _read([_UPTIME_KEY, *chain(*keys.values())])
    up_since = _up_since(found.get(_UPTIME_KEY), now)
    return {
        code: Attendance(now, (found.get(first), found.get(second)), up_since, found.get(version))
        for code, (first, second, version) in keys.items()
    }


def mark_seen(seats: Iterable[tuple[str, int]], now: datetime) -> None:
    _write({_seen_key(code, seat): now for code, seat in seats}, settings.CLAIM_AFTER_IDLE)


def remember_version(code: str, version: int) -> None:
    _write({_version_key(code): version}, VERSION_LIFETIME)


def recall_version(code: str, version: int) -> None:
    """For one that was read without the lock, and so must not replace a newer."""
    if not outage.redis_is_resting():
        with outage.tolerated():
            cache.add(_version_key(code), version, VERSION_LIFETIME.total_seconds())


def forget_versions(codes: Iterable[str]) -> None:
    with outage.tolerated():
        cache.delete_many([_version_key(code) for code in codes])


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
    if not outage.redis_is_resting():
        with outage.tolerated():
            return cache.get_many(keys)
    return {}


def _write(values: Mapping[str, object], lifetime: timedelta) -> None:
    if not outage.redis_is_resting():
        with outage.tolerated():
            cache.set_many(dict(values), lifetime.total_seconds())
