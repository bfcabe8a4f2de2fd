"""Who is in each room, and whom an outage is keeping out of it.

A seat's `Presence` names the server that its player was last seen on. That server's heartbeat
vouches for all its sockets at once, so nothing is written while they stay open. If it stops, they
lose time until they are next seen, which is given back as the site's downtime is.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.live import downtime
from games.live.downtime import LONGEST_PAUSE, Beat
from games.models import Heartbeat, Presence

GONE_AFTER = timedelta(seconds=20)
# A player whose server has stopped has this long, while the site is up, to reach another.
TIME_TO_RETURN = timedelta(seconds=60)
# Requests that come closer together than this are not each noted.
NOTED_EVERY = timedelta(seconds=1)
# A page with no socket asks for its view more often than this.
POLL_COUNTS_FOR = timedelta(seconds=4)


class Sighting(NamedTuple):
    """A seat's `Presence` as it was read."""

    seen_at: datetime | None = None
    socket: str | None = None
    looking: bool = False
    server: Beat | None = None
    time_lost: timedelta = timedelta(0)

    @property
    def last_seen(self) -> datetime | None:
        return self.server.at if self.socket and self.server else self.seen_at

    def is_connected(self, now: datetime) -> bool:
        return bool(self.socket and self.server and not self.server.has_stopped(now))

    def is_outdated_by(self, new: "Sighting", *, is_active: bool) -> bool:
        """A seat's row is held by one of its sockets: the last to act, of any that look."""
        assert new.seen_at
        if self.is_connected(new.seen_at):
            if new.socket == self.socket:
                return new.looking != self.looking
            return new.looking and (is_active or not self.looking)
        is_recent = self.seen_at and abs(new.seen_at - self.seen_at) < NOTED_EVERY
        return bool(new.socket or self.socket or not is_recent)


@dataclass
class Attendance:
    """A room's two seats, and the site, at one moment."""

    now: datetime
    seats: list[Sighting]
    site: Beat | None

    @property
    def up_since(self) -> datetime | None:
        """When the site last came up. None while it is down."""
        return self.site.up_since if self.site and not self.site.has_stopped(self.now) else None

    @property
    def downtime(self) -> timedelta:
        return self.site.total(self.now) if self.site else timedelta(0)

    def is_present(self, seat: int) -> bool:
        seen = self.seats[seat].last_seen
        return seen is not None and self.now - seen < GONE_AFTER

    def time_lost(self, seat: int) -> timedelta:
        """To their own servers' outages and delays, in all. It only grows."""
        return self.seats[seat].time_lost + self._kept_out(seat)

    def is_kept_out(self, seat: int) -> bool:
        return timedelta(0) < self._kept_out(seat) < TIME_TO_RETURN

    def _kept_out(self, seat: int) -> timedelta:
        """For how long their own server has been gone, beyond the site's downtime."""
        server, seen = self.seats[seat].server, self.seats[seat].last_seen
        if not (server and seen and server.has_stopped(self.now)) or server.at - seen > GONE_AFTER:
            return timedelta(0)
        gone_for = (self.now - server.at) - (self.downtime - server.downtime)
        return max(timedelta(0), min(gone_for, TIME_TO_RETURN))

    def claimable_at(
        self, seat: int, turn_started_at: datetime | None, arrived_at: datetime | None
    ) -> datetime | None:
        """When the player to move, in `seat`, can be made to forfeit, if nothing changes."""
        if not (turn_started_at and arrived_at and self.up_since):
            return None
        start = max(turn_started_at, arrived_at, self.up_since)
        idle: datetime = start + settings.CLAIM_AFTER_IDLE
        if self.is_present(seat):
            return idle
        left_at = max(start, self.seats[seat].last_seen or start)
        away: datetime = left_at + settings.CLAIM_AFTER_AWAY
        return min(idle, away)


def mark_gone(sockets: Collection[tuple[int, str]]) -> None:
    """Each is a seat's id and its socket's name.

    Those that a stopped or frozen server has lost keep their rows, and so their time to return.
    """
    if server := downtime.this_server():
        seat_ids, names = zip(*sockets, strict=True)
        theirs = Presence.objects.filter(seat__in=seat_ids, socket__in=names, server=server)
        theirs.update(seen_at=timezone.now(), socket=None, server=None, looking=False)


def mark_polling(seat_id: int) -> None:
    Presence.objects.filter(seat=seat_id).update(polled_at=timezone.now())


def is_looking(player_id: int, codes: Collection[str]) -> bool:
    """Whether one of these games is on their screen, which is more than having it open."""
    now = timezone.now()
    by_socket = Q(looking=True, server__beat_at__gte=now - LONGEST_PAUSE)
    theirs = Presence.objects.filter(seat__player=player_id, seat__game__code__in=codes)
    return theirs.filter(by_socket | Q(polled_at__gt=now - POLL_COUNTS_FOR)).exists()


def delete_old() -> None:
    """Also any whose seat was deleted just as it was written."""
    long_ago = timezone.now() - downtime.KEPT_FOR
    servers = Heartbeat.objects.filter(beat_at__gte=long_ago)
    is_recent = Q(seen_at__gte=long_ago) | Q(seen_at=None, server__in=servers)
    Presence.objects.exclude(is_recent).delete()
