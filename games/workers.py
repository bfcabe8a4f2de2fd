"""Threads for the blocking work of sockets.

Channels' default is one thread for all of it, where a single slow call stalls every socket.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings

P = ParamSpec("P")
T = TypeVar("T")

_pool = ThreadPoolExecutor(settings.WORKER_THREADS, thread_name_prefix="game")


async def in_worker(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_pool)
    result: T = await call(*args, **kwargs)
    return result
