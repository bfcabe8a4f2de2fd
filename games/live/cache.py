"""The cache, read as empty and not written while Redis is away."""

import math
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import redis
from django.core.cache import cache

from games.ops import outage

_pools: dict[str, redis.ConnectionPool] = {}


class SharedPool(redis.ConnectionPool):
    """The cache's `pool_class`, which gives a process one stock pool.

    Under ASGI, Django sets the cache up afresh for each request, so each would connect anew.
    """

    @classmethod
    def from_url(cls, url: str, **options: Any) -> redis.ConnectionPool:  # type: ignore[override]
        if url not in _pools:
            _pools[url] = redis.ConnectionPool.from_url(url, **options)
        return _pools[url]


def read(keys: list[str]) -> dict[str, Any]:
    return outage.try_redis(cache.get_many, keys) or {}


def write(key: str, value: object, lifetime: timedelta) -> None:
    outage.try_redis(cache.set, key, value, _seconds(lifetime))


def write_many(values: Mapping[str, object], lifetime: timedelta) -> None:
    outage.try_redis(cache.set_many, dict(values), _seconds(lifetime))


def write_if_absent(key: str, value: object, lifetime: timedelta) -> None:
    outage.try_redis(cache.add, key, value, _seconds(lifetime))


def delete(keys: list[str]) -> None:
    with outage.tolerated():
        cache.delete_many(keys)


def _seconds(lifetime: timedelta) -> int:
    return math.ceil(lifetime.total_seconds())
