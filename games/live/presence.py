"""Who is here, and since when the service has been up. Losing either only restarts a clock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings

from games.live import cache

HEARTBEAT_INTERVAL = timedelta(seconds=8)
# A player, or the service, that has missed two heartbeats is gone.
GONE_AFTER = HEARTBEAT_INTERVAL * 2.5

UPTIME_KEY = "uptime"


def mark_seen(seats: Iterable[tuple[str, int]], now: datetime) -> None:
    cache.write({seen_key(code, seat): now for code, seat in seats}, settings.CLAIM_AFTER_IDLE)


def mark_service_up(now: datetime) -> None:
    up_since = service_up_since(cache.read([UPTIME_KEY]).get(UPTIME_KEY), now)
    cache.write({UPTIME_KEY: (up_since or now, now)}, GONE_AFTER)


def service_up_since(uptime: tuple[datetime, datetime] | None, now: datetime) -> datetime | None:
    return uptime[0] if uptime and now - uptime[1] < GONE_AFTER else None


def seen_key(code: str, seat: int) -> str:
    return f"seen:{code}:{seat}"
