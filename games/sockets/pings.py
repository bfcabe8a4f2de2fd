"""Pings are most of a server's traffic, so those that come together share one look at the cache."""

import asyncio
from dataclasses import dataclass, field

from django.utils import timezone

from games.live.presence import Attendance, attendances_in
from games.sockets.workers import in_worker

GATHER_SECONDS = 0.025


@dataclass
class _Batch:
    codes: set[str] = field(default_factory=set)
    answer: asyncio.Task[dict[str, Attendance]] = field(init=False)


_gathering: _Batch | None = None


async def attendance(code: str) -> Attendance:
    global _gathering
    if _gathering is None:
        _gathering = _Batch()
        _gathering.answer = asyncio.create_task(_look_up(_gathering.codes))
    _gathering.codes.add(code)
    return (await asyncio.shield(_gathering.answer))[code]


async def _look_up(codes: set[str]) -> dict[str, Attendance]:
    global _gathering
    await asyncio.sleep(GATHER_SECONDS)
    _gathering = None
    return await in_worker(attendances_in, codes, timezone.now())
