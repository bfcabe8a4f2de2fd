from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

import redis
from django.conf import settings
from django.core.cache.backends.redis import RedisCache, RedisCacheClient

_SET_MANY = "for n, key in ipairs(KEYS) do redis.call('SET', key, ARGV[n + 1], 'EX', ARGV[1]) end"


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)


class _SharedClient(RedisCacheClient):
    def get_client(self, key: Any = None, *, write: bool = False) -> redis.Redis:
        return _client()

    def set_many(self, data: Mapping[Any, Any], timeout: Any) -> None:
        if not timeout:
            return super().set_many(data, timeout)
        # One command, where the stock client sends one more for each key.
        values = map(self._serializer.dumps, data.values())  # type: ignore[attr-defined]
        _client().eval(_SET_MANY, len(data), *data, timeout, *values)
        return None


class SharedRedisCache(RedisCache):
    """The stock backend opens a connection of its own for every request and every socket."""

    @cached_property
    def _cache(self) -> RedisCacheClient:
        return _SharedClient([settings.REDIS_URL])
