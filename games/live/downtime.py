"""The record of downtime: a `Heartbeat` for each stretch in which a server could take a move.

A server writes only its own row, so one that freezes holds up no other. After a pause it begins a
new row, and the old one says for good when its players were cut off. A gap that no server covered
is the site's downtime. Moving a running server's clock forward is such a gap too.

A game stores the site's total beside its deadline. Whatever the total has grown by since then is
given back when the game is next loaded, so no clock has to be found and changed in an outage.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.codes import read_code
from games.models import Heartbeat
from games.ops.health import check_again_if_it_failed

BEAT_INTERVAL = timedelta(milliseconds=500)
LONGEST_PAUSE = timedelta(seconds=2)
KEPT_FOR = timedelta(days=1)

# The id of this server's row, and its last beat.
_own: tuple[int, datetime] | None = None
_is_retired = False
# The code and time of arrival of each command that this server has yet to answer.
_in_hand: dict[object, tuple[str, datetime]] = {}


class Beat(NamedTuple):
    """A row as it was read. The latest row stands for the whole site."""

    at: datetime
    downtime: timedelta
    up_since: datetime

    def has_stopped(self, now: datetime) -> bool:
        return now - self.at > LONGEST_PAUSE

    def total(self, now: datetime) -> timedelta:
        """It includes an outage that no beat has ended yet."""
        return self.downtime + (now - self.at) if self.has_stopped(now) else self.downtime


def total(now: datetime) -> timedelta:
    site = _latest()
    return site.total(now) if site else timedelta(0)


def _latest() -> Beat | None:
    found = Heartbeat.objects.values_list("beat_at", "downtime", "up_since").first()
    return Beat(*found) if found else None


def this_server() -> int | None:
    """The id of its row, while it is beating."""
    own = _own
    is_beating = own and not _is_retired and timezone.now() - own[1] <= LONGEST_PAUSE
    return own[0] if own and is_beating else None


def beat() -> None:
    global _own
    if _is_retired:
        return
    check_again_if_it_failed()  # A full disk may take this small write, and still refuse a move.
    # In this order, or a freeze between the two would pass for the whole site's downtime.
    now, site = timezone.now(), _latest()
    fields = {
        "beat_at": now,
        "downtime": site.total(now) if site else timedelta(0),
        "up_since": site.up_since if site and not site.has_stopped(now) else now,
        # Latest first, so that each game is left with its earliest.
        "in_hand": {code: at.timestamp() for code, at in list(_in_hand.values())[::-1]},
    }
    row = this_server()
    if row is None or not Heartbeat.objects.filter(pk=row).update(**fields):
        # Not from the table's sequence, which a restore would turn back under a `Presence`.
        row = Heartbeat.objects.create(pk=secrets.randbits(62), **fields).pk
    _own = (row, now)


def retire() -> None:
    """This server is stopping. It may take seconds to end, in which it serves nobody."""
    global _is_retired
    _is_retired = True


@contextmanager
def handling(typed_code: str) -> Iterator[datetime]:
    """While a command waits here, no server ends its game on time. Gives its time of arrival."""
    command, now = object(), timezone.now()
    _in_hand[command] = (read_code(typed_code) or "", now)
    try:
        yield now
    finally:
        del _in_hand[command]


def may_hold_a_command(code: str, arrived_by: datetime, now: datetime) -> bool:
    """Whether any server has yet to show that it has answered all that reached it by then."""
    beating = Heartbeat.objects.filter(beat_at__range=(now - LONGEST_PAUSE, now + LONGEST_PAUSE))
    return any(
        in_hand.get(code, beat_at.timestamp()) < arrived_by.timestamp()
        for beat_at, in_hand in beating.values_list("beat_at", "in_hand")
    )


def delete_old() -> None:
    """The latest row stays, because it holds the total."""
    if site := _latest():
        Heartbeat.objects.filter(beat_at__lt=site.at - KEPT_FOR).delete()
