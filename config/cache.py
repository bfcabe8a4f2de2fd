from typing import Any

import redis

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
