"""The one Redis client of a process, for the cache, the rate limits and broadcasts."""

import os
import threading
from functools import cache
from typing import Any

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry


class _OneForEachThread(redis.ConnectionPool):
    """The stock pool's locking and checking add about half to the cost of a command."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._own = threading.local()

    def get_connection(self, *args: Any, **options: Any) -> Any:
        if getattr(self._own, "process", None) != os.getpid():  # Celery's worker forks.
            self._own.connection = self.connection_class(**self.connection_kwargs)
            self._own.process = os.getpid()
        return self._own.connection

    def release(self, connection: Any) -> None:
        pass


@cache
def shared_client() -> redis.Redis:
    # A connection that Redis has closed shows it only when it is next used.
    once_more = Retry(NoBackoff(), 1, (redis.ConnectionError,))
    pool = _OneForEachThread.from_url(
        settings.REDIS_URL, retry=once_more, **settings.REDIS_TIMEOUTS
    )
    return redis.Redis(connection_pool=pool)
