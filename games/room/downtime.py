"""How long the service has been down, in all, as the stored heartbeat shows.

A game stores this total beside its deadline. Whatever the total has grown by since then is given
back when the game is next loaded, so no clock has to be found and changed in an outage. Any gap
between beats counts, so moving a running server's clock forward is downtime too.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Heartbeat
from games.ops.health import check_again_if_it_failed

BEAT_INTERVAL = timedelta(seconds=1)
LONGEST_PAUSE = BEAT_INTERVAL * 2


def total(now: datetime) -> timedelta:
    """It includes an outage that no beat has ended yet."""
    last = Heartbeat.objects.first()
    return _total_after(last, now) if last else timedelta(0)


def beat() -> bool:
    """Vouch that the service is up. Says whether that ends an outage."""
    check_again_if_it_failed()  # A full disk may take this small write, and still refuse a move.
    with transaction.atomic():
        last = Heartbeat.objects.select_for_update().get_or_create(pk=1)[0]
        now, before = timezone.now(), last.downtime
        # Never backwards, or a server whose clock is behind would make a gap before each beat.
        last.downtime, last.beat_at = _total_after(last, now), max(last.beat_at, now)
        last.save()
    return last.downtime > before


def _total_after(last: Heartbeat, now: datetime) -> timedelta:
    pause = now - last.beat_at
    return last.downtime + pause if pause > LONGEST_PAUSE else last.downtime
