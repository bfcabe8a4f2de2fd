"""Ends games on time when nobody is looking. Any number of servers may do so at once."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from django.conf import settings
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.clock import GRACE
from games.live import downtime
from games.models import Game
from games.ops import outage
from games.refusals import Refusal
from games.room import sql
from games.room.changes import changing, settle
from games.room.state import Room
from games.rules import Status, void

logger = logging.getLogger(__name__)


def overdue_games() -> list[str]:
    """By the site's downtime. A player's own may yet save one."""
    now = timezone.now()
    total, due = downtime.total(now), Game.objects.filter(deadline_at__lte=now - GRACE)
    due = due.filter(deadline_at__lte=now - GRACE - total + Coalesce("downtime", total))
    return list(due.order_by("deadline_at").values_list("code", flat=True))


def sweep() -> None:
    for rows in sql.read(overdue_games()).values():
        try:
            with suppress(Refusal):  # It is locked, or has been deleted.
                settle(Room(rows), wait=False)
        except Exception as error:
            if outage.service_behind(error):
                raise
            logger.exception("A game could not be brought up to date")  # The rest still can.


def bring_up_to_date(codes: Iterable[str]) -> None:
    for code in codes:
        # Loading a room applies the time. It may have been deleted since it was listed.
        with suppress(Refusal), changing(code):
            pass


def call_off_barred_offers() -> None:
    """With strangers off, those of their challenges and rematches that were left unanswered."""
    if settings.STRANGERS:
        return
    offers = Game.objects.filter(status=Status.CHOOSING, asked_by__isnull=False)
    for offer in Room.load_many(list(offers.filter(expires_at__gt=timezone.now()))):
        if offer.is_barred_offer:
            with suppress(Refusal), changing(offer.game.code) as room:
                if room.is_barred_offer:
                    room.duel = void(room.duel, room.now)
