"""Rate limits, shared by both transports. They live in Redis when there is one."""

import math
import time
from functools import cache
from ipaddress import IPv6Network, ip_address

import limits
from django.conf import settings
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from common.durations import SECOND, wait_in_words
from games.ops import outage
from games.refusals import Refusal

SWEEP_SECONDS = 60

_parse = cache(limits.parse_many)


class _RarelySweptMemory(MemoryStorage):
    """The stock storage sweeps every key that it has ever seen, as often as every 10 ms.

    That makes each command dearer with each new visitor, and it has no setting for it.
    """

    _next_sweep = 0.0

    def _MemoryStorage__schedule_expiry(self) -> None:  # noqa: N802
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + SWEEP_SECONDS
            super()._MemoryStorage__schedule_expiry()  # type: ignore[misc]


@cache
def limiter() -> MovingWindowRateLimiter:
    if not settings.REDIS_URL:
        return MovingWindowRateLimiter(_RarelySweptMemory())
    storage = RedisStorage(settings.REDIS_URL, wrap_exceptions=True, **settings.REDIS_OPTIONS)
    return MovingWindowRateLimiter(storage)


def spend(limit: str, who: object) -> None:
    """Count one use of a limit in RATE_LIMITS, or refuse if none is left."""
    _enforce(limit, str(who), count=True)


def check(limit: str, who: object) -> None:
    """Refuse if no use is left, without counting one."""
    _enforce(limit, str(who), count=False)


def _enforce(limit: str, who: str, *, count: bool) -> None:
    rates = _parse(settings.RATE_LIMITS[limit])
    if outage.redis_is_resting():
        return
    with outage.tolerated():
        # Of several rates, all are asked first, so that a refusal by one uses up no other.
        is_asked_first = len(rates) > 1 or not count
        full = [rate for rate in rates if is_asked_first and not limiter().test(rate, limit, who)]
        if count and not full:
            full = [rate for rate in rates if not limiter().hit(rate, limit, who)]
        if not full:
            return
        free_at = max(limiter().get_window_stats(rate, limit, who).reset_time for rate in full)
        seconds = max(1, math.ceil(free_at - time.time()))
        what = limit.removeprefix("address_").replace("_", " ")
        wait = wait_in_words(seconds * SECOND)
        raise Refusal("rate_limited", f"Too many {what}. Try again in {wait}.", retry_after=seconds)


def client_address(peer: str, forwarded_for: str) -> str:
    """Who a per-address limit counts against: an IPv4 address, or an IPv6 /64."""
    hops = [hop.strip() for hop in forwarded_for.split(",")]
    # Only the entries that our own proxies appended can be believed.
    trusted = 0 < settings.PROXY_COUNT <= len(hops)
    try:
        address = ip_address(hops[-settings.PROXY_COUNT] if trusted else peer)
    except ValueError:
        return peer
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
