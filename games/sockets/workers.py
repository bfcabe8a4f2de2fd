"""Threads for the blocking work of sockets.

Channels' default is one thread for all of it, where a single slow call stalls every socket.
`sync_to_async` can use a pool too, but makes each move about 2% dearer.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings

from common.database import run_and_release

P = ParamSpec("P")
T = TypeVar("T")

_pool = ThreadPoolExecutor(settings.WORKER_THREADS, thread_name_prefix="game")


async def in_worker(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    work = partial(function, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_pool, run_and_release, work)
