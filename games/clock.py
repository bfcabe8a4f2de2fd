"""A game's two clocks, as a pure value."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

SECONDS = range(5, 3601)
INCREMENTS = range(301)
# What a slow game may allow for each move.
DAYS = (1, 3, 7)
# A guess that was sent as the clock reached zero needs this long to be noticed by the server.
GRACE = timedelta(milliseconds=500)


@dataclass(frozen=True, slots=True)
class TimeControl:
    seconds: int
    # Added after each guess, in seconds.
    increment: int


PRESETS = {"brisk": TimeControl(5 * 60, 10), "relaxed": TimeControl(15 * 60, 30)}


@dataclass(frozen=True, slots=True)
class Clock:
    """It exists from the moment that it starts. `running` and `deadline` are None once it stops."""

    # What each seat had when its clock last stopped.
    left: tuple[timedelta, timedelta]
    increment: timedelta
    running: int | None = None
    deadline: datetime | None = None

    @classmethod
    def full(cls, control: TimeControl) -> Self:
        each = timedelta(seconds=control.seconds)
        return cls((each, each), timedelta(seconds=control.increment))

    def left_at(self, seat: int, moment: datetime) -> timedelta:
        """Below zero once it has run out."""
        if seat != self.running or self.deadline is None:
            return self.left[seat]
        return min(self.left[seat], self.deadline - moment)

    def has_run_out(self, seat: int, moment: datetime) -> bool:
        return self.left_at(seat, moment) <= -GRACE

    def run(self, seat: int, now: datetime) -> Self:
        return replace(self, running=seat, deadline=now + self.left[seat])

    def stopped(self, moment: datetime) -> Self:
        left = (self.left_at(0, moment), self.left_at(1, moment))
        return replace(self, left=left, running=None, deadline=None)

    def pressed(self, seat: int, received_at: datetime, now: datetime) -> Self:
        """After a guess by `seat`. The time that the server took over it counts against nobody."""
        left = list(self.stopped(received_at).left)
        left[seat] += self.increment
        return replace(self, left=(left[0], left[1])).run(1 - seat, now)

    def postponed(self, delay: timedelta) -> Self:
        return replace(self, deadline=self.deadline + delay) if self.deadline else self
