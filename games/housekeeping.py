"""Tidying that nothing correct depends on: expiry also happens on access."""

from contextlib import suppress

from django.contrib.sessions.backends.db import SessionStore
from django.dispatch import Signal
from django.utils import timezone

from accounts.lifecycle import purge_idle_guests
from accounts.signals import gather
from games import services
from games.models import OPEN_STATUSES, Game
from games.refusals import Refusal

# Receivers tidy their own tables, and return counts of what they did, by name.
tidying = Signal()


def expire_rooms() -> int:
    overdue = Game.objects.filter(status__in=OPEN_STATUSES, expires_at__lte=timezone.now())
    codes = list(overdue.values_list("code", flat=True))
    for code in codes:
        # Loading a room applies its expiry. It may have been deleted since it was listed.
        with suppress(Refusal), services.changing(code):
            pass
    return len(codes)


def tidy() -> dict[str, int]:
    done = {"rooms expired": expire_rooms(), "guests purged": purge_idle_guests()}
    SessionStore.clear_expired()
    return done | gather(tidying)
