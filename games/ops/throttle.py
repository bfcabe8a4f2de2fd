"""Rate limits, shared by both transports. They live in Redis when there is one.

Processor time is the exception. Each server counts its own in memory, so that all work can be
charged at next to no cost.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from ipaddress import IPv6Network, ip_address

import limits
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from common.durations import SECOND, wait_in_words
from games.ops import outage
from games.refusals import Refusal

SWEEP_SECONDS = 60

_parse = cache(limits.parse_many)

# For each payer and rate, the moment at which all the time that they have used is earned back.
debts = LocMemCache("debts", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_charging = threading.Lock()
_accounts: ContextVar[dict[str, limits.RateLimitItem]] = ContextVar("accounts")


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
        what = limit.removeprefix("address_").replace("_", " ")
        raise _refusal(f"Too many {what}.", free_at - time.time())


def _refusal(why: str, wait: float) -> Refusal:
    seconds = max(1, math.ceil(wait))
    message = f"{why} Try again in {wait_in_words(seconds * SECOND)}."
    return Refusal("rate_limited", message, retry_after=seconds)


def payer(*, user_id: object = None, player_id: object = None, address: str = "") -> str:
    """Whose processor time is used. A session names an account by its user, not by its player."""
    if user_id:
        return f"user:{user_id}"
    return f"guest:{player_id}" if player_id else f"address:{address}"


@contextmanager
def charged_to(payer: str) -> Iterator[None]:
    """Charge the processor time that this thread spends in the block. It refuses nothing."""
    limit = "address_processor_seconds" if payer.startswith("address:") else "processor_seconds"
    rates = _parse(settings.RATE_LIMITS[limit])
    token, start = _accounts.set({rate.key_for(payer): rate for rate in rates}), time.thread_time()
    try:
        yield
    finally:
        charge(time.thread_time() - start)
        _accounts.reset(token)


def charge(seconds: float) -> None:
    """Add to the bill of the work in hand. Another process may have spent the time."""
    with _charging:
        for key, rate in _accounts.get({}).items():
            owed = _owed(key) + seconds * rate.get_expiry() / max(1, rate.amount)
            debts.set(key, time.monotonic() + owed, timeout=owed)


def require_processor_time() -> None:
    """Refuse if whoever pays for the work in hand has used up their time."""
    waits = [_owed(key) - rate.get_expiry() for key, rate in _accounts.get({}).items()]
    if max(waits, default=0) > 0:
        raise _refusal("That was a lot to work out in a short time.", max(waits))


def _owed(key: str) -> float:
    return max(0.0, float(debts.get(key, 0)) - time.monotonic())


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
