"""All that the cache knows of a room, fetched in one round trip."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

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
    keys = {code: (seen_key(code, 0), seen_key(code, 1), versions.key(code)) for code in codes}
    found = cache.read([UPTIME_KEY, *chain(*keys.values())])
    up_since = service_up_since(found.get(UPTIME_KEY), now)
    return {
        code: Attendance(now, (found.get(first), found.get(second)), up_since, found.get(version))
        for code, (first, second, version) in keys.items()
    }
