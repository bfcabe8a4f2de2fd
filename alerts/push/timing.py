"""When an alert may go: quiet hours, reminders and retries. Pure."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

DAY = timedelta(days=1)
# A reminder that quiet hours would leave with less notice than this comes before them instead.
LEAST_NOTICE = timedelta(hours=1)
BEFORE_QUIET = timedelta(minutes=30)
FIRST_RETRY = timedelta(seconds=2)
LONGEST_RETRY = timedelta(minutes=15)


@dataclass(frozen=True)
class QuietHours:
    zone: tzinfo
    start: time | None = None
    end: time | None = None

    def around(self, moment: datetime) -> tuple[datetime, datetime] | None:
        """The start and the end of the quiet that this moment falls in, if it falls in one."""
        if self.start is None or self.end is None:
            return None
        today = moment.astimezone(self.zone).date()
        for day in (today - DAY, today):
            last_day = day + DAY if self.end < self.start else day
            start = datetime.combine(day, self.start, self.zone).astimezone(UTC)
            end = datetime.combine(last_day, self.end, self.zone).astimezone(UTC)
            if start <= moment < end:
                return start, end
        return None

    def reminder_at(self, deadline: datetime, notice: timedelta) -> datetime:
        if quiet := self.around(deadline - notice):
            start, end = quiet
            return end if end <= deadline - LEAST_NOTICE else start - BEFORE_QUIET
        return deadline - notice


def notice_for(move_time: timedelta) -> timedelta:
    return min(move_time / 4, DAY)


def backoff(failures: int) -> timedelta:
    return min(FIRST_RETRY * (1 << min(failures - 1, 20)), LONGEST_RETRY)
