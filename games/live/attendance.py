from datetime import datetime

from games.live import presence
from games.live.presence import Attendance, attendance_in, attendances_in, note_presence

__all__ = ["Attendance", "attendance_in", "attendances_in", "note_presence", "note_version"]


def note_version(code: str, version: int, now: datetime) -> Attendance:
    presence.note_version(code, version)
    return attendance_in(code, now)
