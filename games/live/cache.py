"""The cache, read as empty and not written while Redis is away."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.core.cache import cache

from games.ops import outage


def read(keys: list[str]) -> dict[str, Any]:
    return outage.try_redis(cache.get_many, keys) or {}


def write(values: Mapping[str, object], lifetime: timedelta) -> None:
    outage.try_redis(cache.set_many, dict(values), lifetime.total_seconds())


def write_if_absent(key: str, value: object, lifetime: timedelta) -> None:
    outage.try_redis(cache.add, key, value, lifetime.total_seconds())


def delete(keys: list[str]) -> None:
    with outage.tolerated():
        cache.delete_many(keys)
