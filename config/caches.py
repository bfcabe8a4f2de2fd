from collections.abc import Mapping
from functools import cached_property
from typing import Any

import redis
from django.conf import settings
from django.core.cache.backends.redis import RedisCache, RedisCacheClient

from games.ops.redis_pool import shared_client

_EXCHANGE = """
    local written, found = #ARGV - 1, {}
    for n = written + 1, #KEYS do found[n - written] = redis.call('GET', KEYS[n]) end
    for n = 1, written do redis.call('SET', KEYS[n], ARGV[n + 1], 'EX', ARGV[1]) end
    return found
"""


class _SharedClient(RedisCacheClient):
    def get_client(self, key: Any = None, *, write: bool = False) -> redis.Redis:
        return shared_client()


class SharedRedisCache(RedisCache):
    """The stock backend opens a connection of its own for every request and every socket."""

    @cached_property
    def _cache(self) -> RedisCacheClient:
        return _SharedClient([settings.REDIS_URL])

    def exchange(self, keys: list[str], values: Mapping[str, Any], seconds: int) -> dict[str, Any]:
        """`get_many` and then `set_many`, in one command."""
        names = [self.make_key(key) for key in (*values, *keys)]
        serializer = self._cache._serializer  # type: ignore[attr-defined]
        written = map(serializer.dumps, values.values())
        found: Any = shared_client().eval(_EXCHANGE, len(names), *names, seconds, *written)
        return {key: serializer.loads(data) for key, data in zip(keys, found, strict=True) if data}
