"""Ends games on time when nobody is looking. Any number of servers may do so at once."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils import timezone

from games.clock import GRACE
from games.models import Game
from games.refusals import Refusal
from games.room.changes import changing


def overdue_games() -> list[str]:
    due = Game.objects.filter(deadline_at__lte=timezone.now() - GRACE).order_by("deadline_at")
    return list(due.values_list("code", flat=True))


def games_against_the_clock() -> list[str]:
    """Not slow games, which are many, and can wait for their downtime until they are loaded."""
    timed = Game.objects.filter(deadline_at__isnull=False, days=None)
    return list(timed.values_list("code", flat=True))


def bring_up_to_date(codes: Iterable[str]) -> None:
    for code in codes:
        # Loading a room applies the time. It may have been deleted since it was listed.
        with suppress(Refusal), changing(code):
            pass
