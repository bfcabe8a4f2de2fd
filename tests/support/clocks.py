"""Games with clocks, played in this process."""

from datetime import timedelta

from games.live import downtime
from games.room import overdue
from tests.support.players import Match


def timed_match(host, friend, seconds=30, increment=2, **options):
    """Both have seen it begin, so the clock of `first` is running."""
    match = Match(host, friend, clock={"seconds": seconds, "increment": increment}, **options)
    host.view(match.code)
    return match


def keep_time(clock, seconds):
    """Let time pass as a server that is up does, with nobody looking at any game."""
    end = clock.now + timedelta(seconds=seconds)
    downtime.beat()
    while clock.now < end:
        clock.set(min(end, clock.now + downtime.LONGEST_PAUSE).isoformat())
        downtime.beat()
    overdue.sweep()
