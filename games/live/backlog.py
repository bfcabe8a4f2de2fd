"""Which games have a command waiting on a busy server, so that no other ends them on time first.

A command is judged as of when it reached the server. While Redis is down no report is made, and
only the clock's grace protects one that waits.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from games.codes import read_code
from games.live import cache

# A command is reported once it has waited this long, and again this often. Twice this must fit in
# the clock's grace.
INTERVAL = timedelta(milliseconds=150)
_REPORT_LIFETIME = timedelta(seconds=2)

# The code and time of arrival of each command in this process. Only the event loop uses it.
_in_hand: dict[object, tuple[str, float]] = {}


@contextmanager
def handling(typed_code: str) -> Iterator[None]:
    command = object()
    _in_hand[command] = (typed_code, time.monotonic())
    try:
        yield
    finally:
        del _in_hand[command]


def slow_games() -> set[str]:
    since = time.monotonic() - INTERVAL.total_seconds()
    typed = {code for code, arrived_at in _in_hand.values() if arrived_at <= since}
    return set(filter(None, map(read_code, typed)))


def report(codes: Collection[str]) -> None:
    cache.write_many({_key(code): True for code in codes}, _REPORT_LIFETIME)


def has_command_waiting(code: str) -> bool:
    return bool(cache.read([_key(code)]))


def _key(code: str) -> str:
    return f"backlog:{code}"
