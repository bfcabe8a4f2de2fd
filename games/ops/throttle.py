"""Rate limits, shared by both transports. They live in Redis when there is one.

Processor time is the exception. Each server counts its own in memory, so that all work can be
charged at next to no cost.
"""

import math
import threading
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from ipaddress import IPv6Network, ip_address

import limits
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import gettext as _
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from common.wording import SECOND, wait_in_words
from games.ops import outage
from games.refusals import Refusal

# Past this many counts in memory, those that have been idle for longest are forgotten.
MOST_KEYS = 100_000

_parse = cache(limits.parse_many)

# For each payer and rate, the moment at which all the time that they have used is earned back.
debts = LocMemCache("debts", {"OPTIONS": {"MAX_ENTRIES": MOST_KEYS}})
_counting = threading.Lock()
# Of whoever pays for the work in hand, by their keys in `debts`.
_rates: ContextVar[dict[str, limits.RateLimitItem]] = ContextVar("rates")


class _BoundedMemory(MemoryStorage):
    """The stock storage keeps every key that it has ever seen, and sweeps them all every 10 ms."""

    def __init__(self) -> None:
        super().__init__()
        self._uses = LocMemCache("uses", {"OPTIONS": {"MAX_ENTRIES": MOST_KEYS}})
        self._uses.clear()

    def acquire_entry(self, key: str, limit: int, expiry: int, amount: int = 1) -> bool:
        with _counting:
            uses = self._recent(key, expiry) + [time.time()] * amount
            if is_allowed := len(uses) <= limit:
                self._uses.set(key, uses, timeout=None)
        return is_allowed

    def get_moving_window(self, key: str, limit: int, expiry: int) -> tuple[float, int]:
        uses = self._recent(key, expiry)
        return uses[0] if uses else time.time(), len(uses)

    def _recent(self, key: str, seconds: int) -> list[float]:
        uses: list[float] = self._uses.get(key, [])
        return uses[bisect_left(uses, time.time() - seconds) :]


@cache
def limiter() -> MovingWindowRateLimiter:
    if not settings.REDIS_URL:
        return MovingWindowRateLimiter(_BoundedMemory())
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
        raise _refusal(_too_many(limit), free_at - time.time())


def _too_many(limit: str) -> str:
    """It names what was counted, where the player might not guess."""
    match limit.removeprefix("address_"):
        case "games":
            return _("Too many games.")
        case "guests":
            return _("Too many guests.")
        case "wrong_codes":
            return _("Too many wrong codes.")
        case "name_changes" | "renames":
            return _("Too many name changes.")
    return _("That is too many for now.")


def _refusal(why: str, wait: float) -> Refusal:
    seconds = max(1, math.ceil(wait))
    when = _("Try again in %(wait)s.") % {"wait": wait_in_words(seconds * SECOND)}
    return Refusal("rate_limited", f"{why} {when}", retry_after=seconds)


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
    token, start = _rates.set({rate.key_for(payer): rate for rate in rates}), time.thread_time()
    try:
        yield
    finally:
        charge(time.thread_time() - start)
        _rates.reset(token)


def charge(seconds: float) -> None:
    """Add to the bill of the work in hand. Another process may have spent the time."""
    with _counting:
        for key, rate in _rates.get({}).items():
            owed = _owed(key) + seconds * rate.get_expiry() / max(1, rate.amount)
            debts.set(key, time.monotonic() + owed, timeout=owed)


def require_processor_time() -> None:
    """Refuse if whoever pays for the work in hand has used up their time."""
    waits = [_owed(key) - rate.get_expiry() for key, rate in _rates.get({}).items()]
    if max(waits, default=0) > 0:
        raise _refusal(_("That was a lot to work out in a short time."), max(waits))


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
