"""The cache, read as empty and not written while Redis is away."""

import math
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.core.cache import cache

from games.ops import outage


def read(keys: list[str]) -> dict[str, Any]:
    return outage.try_redis(cache.get_many, keys) or {}


def write(values: Mapping[str, object], lifetime: timedelta) -> None:
    exchange([], values, lifetime)


def exchange(keys: list[str], values: Mapping[str, object], lifetime: timedelta) -> dict[str, Any]:
    """Read, and then write. On Redis that is one round trip."""
    at_once = getattr(cache, "exchange", _in_two_steps)
    return outage.try_redis(at_once, keys, values, math.ceil(lifetime.total_seconds())) or {}


def _in_two_steps(keys: list[str], values: Mapping[str, object], seconds: int) -> dict[str, Any]:
    found = cache.get_many(keys)
    cache.set_many(dict(values), seconds)
    return found


def write_if_absent(key: str, value: object, lifetime: timedelta) -> None:
    outage.try_redis(cache.add, key, value, lifetime.total_seconds())


def delete(keys: list[str]) -> None:
    with outage.tolerated():
        cache.delete_many(keys)
