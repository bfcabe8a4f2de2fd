"""All that the cache knows of a room, fetched in one round trip."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any

from django.conf import settings

from games.live import cache, versions
from games.live.presence import GONE_AFTER, UPTIME_KEY, seen_key, service_up_since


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


def attendance_in(code: str, now: datetime) -> Attendance:
    return attendances_in([code], now)[code]


def attendances_in(codes: Iterable[str], now: datetime) -> dict[str, Attendance]:
    codes = list(codes)
    found = cache.read([UPTIME_KEY, *chain(*map(_keys_of, codes))])
    return {code: _attendance(code, found, now) for code in codes}


def note_version(code: str, version: int, now: datetime) -> Attendance:
    """Remember a room's version, and read the rest on the way."""
    news = {versions.key(code): version}
    found = cache.exchange([UPTIME_KEY, *_keys_of(code)], news, versions.LIFETIME)
    return _attendance(code, found | news, now)


def note_presence(code: str, seat: int, now: datetime) -> tuple[Attendance, Attendance]:
    """Mark a player as seen. The result is the room's attendance before that, and after."""
    news = {seen_key(code, seat): now}
    found = cache.exchange([UPTIME_KEY, *_keys_of(code)], news, settings.CLAIM_AFTER_IDLE)
    return _attendance(code, found, now), _attendance(code, found | news, now)


def _keys_of(code: str) -> tuple[str, str, str]:
    return seen_key(code, 0), seen_key(code, 1), versions.key(code)


def _attendance(code: str, found: Mapping[str, Any], now: datetime) -> Attendance:
    first, second, version = map(found.get, _keys_of(code))
    return Attendance(now, (first, second), service_up_since(found.get(UPTIME_KEY), now), version)
