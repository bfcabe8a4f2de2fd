"""A length of time in words, rounded so that whoever trusts it is neither late nor early.

static/js/lib/format.js does the same for a page that counts down, and one table tests both.
"""

import math
from datetime import timedelta

SECOND = timedelta(seconds=1)
MINUTE = timedelta(minutes=1)
# Each unit, and the least time that is counted in it. Three days begin as "71 hours", not "2 days".
_UNITS = (
    ("day", timedelta(days=1), timedelta(days=3)),
    ("hour", timedelta(hours=1), timedelta(hours=2)),
    ("minute", MINUTE, MINUTE),
)


def left_in_words(left: timedelta) -> str:
    """The time in which something must be done. There is at least this much."""
    for name, unit, least in _UNITS:
        if left >= least:
            return _counted(left // unit, name)
    return "under a minute"


def wait_in_words(wait: timedelta) -> str:
    """The time until something can be done. It takes no longer than this."""
    for name, unit, least in _UNITS:
        if wait >= least:
            return _counted(math.ceil(wait / unit), name)
    return _counted(max(1, math.ceil(wait / SECOND)), "second")


def _counted(count: int, name: str) -> str:
    return f"{count} {name}" if count == 1 else f"{count} {name}s"
