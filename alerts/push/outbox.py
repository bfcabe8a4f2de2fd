"""Writing alerts, and claiming them. Any number of senders may claim at once.

A row stays until its push service has answered, so a sender that dies loses nothing: its claim
runs out, and the alert goes again with the same serial, by which the device knows a repeat.
"""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from alerts.models import Alert, Kind, Subscription
from games.room import sql

CLAIM_LASTS = timedelta(seconds=25)

# One statement, because it is part of a move. It leaves `held_until` alone, so that a later alert
# cannot overtake one that is on its way.
_WRITE = """
    INSERT INTO alerts_alert (subscription_id, topic, kind, serial, due_at, attempts)
    SELECT id, %s, %s, %s, %s, 0 FROM alerts_subscription WHERE player_id = %s ORDER BY id
    ON CONFLICT (subscription_id, topic) DO UPDATE
    SET kind = excluded.kind, serial = excluded.serial, due_at = excluded.due_at, attempts = 0
"""


def write(player_id: int, topic: str, kind: Kind, now: datetime) -> None:
    """For each of the player's devices, in place of any alert on this topic that has not gone."""
    sql.run(_WRITE, [topic, kind.value, _new_serial(), now, player_id])


def plan(subscription: Subscription, topic: str, kind: Kind, due_at: datetime) -> None:
    """Add a reminder, unless the topic has an alert already, which will lead to one by itself."""
    new = Alert(subscription=subscription, topic=topic, kind=kind, due_at=due_at)
    new.serial = _new_serial()
    Alert.objects.bulk_create([new], ignore_conflicts=True)


def claim(most: int, busy_services: Collection[str] = ()) -> list[Alert]:
    now = timezone.now()
    free = Alert.objects.filter(Q(held_until=None) | Q(held_until__lte=now), due_at__lte=now)
    due = free.exclude(subscription__service__in=busy_services).order_by("due_at")
    claimed = []
    # A row at a time, so that this never holds one while it waits for another.
    for alert in due.select_related("subscription__player__user")[:most]:
        alert.held_until = now + CLAIM_LASTS
        if free.filter(pk=alert.pk, serial=alert.serial).update(held_until=alert.held_until):
            claimed.append(alert)
    return claimed


def put_off(alert: Alert, due_at: datetime, *, failed: bool = False) -> None:
    _unreplaced(alert).update(due_at=due_at, attempts=alert.attempts + failed)
    _release(alert)


def finish(alert: Alert, reminder: tuple[Kind, datetime] | None = None) -> None:
    """It has gone, or need not. Its row becomes the reminder, if there is to be one."""
    if reminder:
        kind, due_at = reminder
        _unreplaced(alert).update(kind=kind, due_at=due_at, serial=_new_serial(), attempts=0)
    elif _unreplaced(alert).delete()[0]:
        return
    _release(alert)


def delete_orphans() -> int:
    return Alert.objects.exclude(subscription__in=Subscription.objects.all()).delete()[0]


def _unreplaced(alert: Alert) -> QuerySet[Alert]:
    return Alert.objects.filter(pk=alert.pk, serial=alert.serial)


def _release(alert: Alert) -> None:
    Alert.objects.filter(pk=alert.pk, held_until=alert.held_until).update(held_until=None)


def _new_serial() -> str:
    return secrets.token_hex(8)
