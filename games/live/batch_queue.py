"""A queue that is served in batches, the most pressing first."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from itertools import chain, islice
from typing import Generic, TypeVar

from games.ops import outage

logger = logging.getLogger(__name__)

T = TypeVar("T")

# The ranks, in the order that they are served.
CHANGED, URGENT, ROUTINE, IDLE = RANKS = range(4)


class BatchQueue(Generic[T]):
    """Works through what is added, one batch at a time, for as long as there is any."""

    def __init__(self, work: Callable[[list[T]], Awaitable[None]], at_once: int) -> None:
        self._work, self._at_once = work, at_once
        self._ranks: list[dict[T, None]] = [{} for _ in RANKS]
        self._task: asyncio.Task[None] | None = None

    def add(self, item: T, rank: int = ROUTINE) -> None:
        self._ranks[rank][item] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())

    def discard(self, item: T) -> None:
        for rank in self._ranks:
            rank.pop(item, None)

    async def _drain(self) -> None:
        while batch := list(dict.fromkeys(islice(chain(*self._ranks), self._at_once))):
            for item in batch:
                self.discard(item)
            try:
                await self._work(batch)
            except Exception as error:
                outage.record(error)
                logger.exception("Sockets could not be served")
