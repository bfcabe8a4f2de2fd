"""The threads that do a server's blocking work.

The pools bound both threads and database connections. Work holds neither while it waits, and a
crowd in one pool holds up none of the others.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings

from common.database import run_and_release

T = TypeVar("T")


class Pool:
    def __init__(self, name: str, threads: int) -> None:
        self.threads = threads
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._busy_since: dict[int, float] = {}

    async def run(self, work: Callable[[], T], who: Hashable = None) -> T:
        """No one visitor, named by `who`, gets more than half of the threads."""
        share = asyncio.Semaphore(max(1, self.threads // 2))
        async with share if who is None else self._shares.setdefault(who, share):
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._executor, Context().run, self._do, work)

    def is_stuck(self, seconds: float) -> bool:
        """Whether every thread has been on one piece of work for this long. A queue may move."""
        began = list(self._busy_since.values())
        return len(began) == self.threads and max(began) < time.monotonic() - seconds

    def _do(self, work: Callable[[], T]) -> T:
        self._busy_since[threading.get_ident()] = time.monotonic()
        try:
            return run_and_release(work)
        finally:
            del self._busy_since[threading.get_ident()]


# Commands, on either transport, and the views that they change.
MOVES = Pool("moves", settings.WORKER_THREADS)
# Any other request or reading that is quick.
PAGES = Pool("pages", 4)
# Work that keeps a processor busy for long.
SLOW = Pool("slow", 2)
# Work that waits for a mail server or another site, and the health check, which no crowd may delay.
OUTSIDE = Pool("outside", 8)
