"""Ends games on time when nobody is looking. Any number of servers may do so at once."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from django.utils import timezone

from games.clock import GRACE
from games.models import Game
from games.ops import outage
from games.refusals import Refusal
from games.room.changes import changing

logger = logging.getLogger(__name__)


def overdue_games() -> list[str]:
    due = Game.objects.filter(deadline_at__lte=timezone.now() - GRACE).order_by("deadline_at")
    return list(due.values_list("code", flat=True))


def sweep() -> None:
    for code in overdue_games():
        try:
            bring_up_to_date([code], wait=False)
        except Exception as error:
            if outage.service_behind(error):
                raise
            logger.exception("A game could not be brought up to date")  # The rest still can.


def bring_up_to_date(codes: Iterable[str], *, wait: bool = True) -> None:
    for code in codes:
        # Loading a room applies the time. It may have been deleted since it was listed.
        with suppress(Refusal), changing(code, wait=wait) as room:
            if room.duel.deadline != room.game.deadline_at:
                room.mark_changed()
