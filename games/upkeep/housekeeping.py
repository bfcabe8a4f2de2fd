"""Tidying that nothing correct depends on: expiry also happens on access."""

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts.lifecycle import purge_idle_guests
from accounts.signals import combine, gather
from games.models import OPEN_STATUSES, Game
from games.signals import tidying
from games.upkeep import notes
from games.upkeep.timekeeping import bring_up_to_date


def expire_rooms() -> int:
    overdue = Game.objects.filter(status__in=OPEN_STATUSES, expires_at__lte=timezone.now())
    codes = list(overdue.values_list("code", flat=True))
    bring_up_to_date(codes)
    return len(codes)


def tidy() -> dict[str, int]:
    done = {"rooms expired": expire_rooms(), "guests purged": purge_idle_guests()}
    done["notes deleted"] = notes.delete_old()
    SessionStore.clear_expired()
    return combine(done, gather(tidying))
