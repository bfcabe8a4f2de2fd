"""Who is here, and since when the service has been up. Losing either only restarts a clock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings

from games.live import cache

HEARTBEAT_INTERVAL = timedelta(seconds=8)
# A player, or the service, that has missed two heartbeats is gone.
GONE_AFTER = HEARTBEAT_INTERVAL * 2.5

UPTIME_KEY = "uptime"
_QUEUE_KEY = "queue"
_QUEUE_LIFETIME = timedelta(seconds=3)

# A game's code, and a seat in it.
Place = tuple[str, int]


def mark_seen(seats: Iterable[Place], now: datetime) -> None:
    cache.write({seen_key(code, seat): now for code, seat in seats}, settings.CLAIM_AFTER_IDLE)


def present_among(seats: Iterable[Place], now: datetime) -> tuple[set[Place], datetime | None]:
    """Those who are here, and since when the service has been up."""
    places = {seen_key(*place): place for place in seats}
    found = cache.read([UPTIME_KEY, *places])
    up_since = service_up_since(found.pop(UPTIME_KEY, None), now)
    return {places[key] for key, seen in found.items() if now - seen < GONE_AFTER}, up_since


def mark_service_up(now: datetime) -> None:
    up_since = service_up_since(cache.read([UPTIME_KEY]).get(UPTIME_KEY), now)
    cache.write({UPTIME_KEY: (up_since or now, now)}, GONE_AFTER)


def service_up_since(uptime: tuple[datetime, datetime] | None, now: datetime) -> datetime | None:
    return uptime[0] if uptime and now - uptime[1] < GONE_AFTER else None


def mark_queue() -> None:
    cache.write({_QUEUE_KEY: True}, _QUEUE_LIFETIME)


def has_a_queue() -> bool:
    """Whether players are waiting to get back in, on any server. Nothing may run against them."""
    return bool(cache.read([_QUEUE_KEY]))


def seen_key(code: str, seat: int) -> str:
    return f"seen:{code}:{seat}"
