"""This app's part in signing in, the data download and tidying up."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from alerts.inbox import nudge
from alerts.models import Preferences
from alerts.push import outbox, subscriptions


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """The account's own choices stand, if it has made any, but a guest's reminder is kept."""
    guest.subscriptions.update(player=player)
    if not Preferences.objects.filter(player=player).exists():
        Preferences.objects.filter(player=guest).update(player=player)
    elif asked := Preferences.objects.filter(player=guest, daily=True).first():
        unasked = Preferences.objects.filter(player=player, daily=False)
        unasked.update(daily=True, daily_at=asked.daily_at)
    transaction.on_commit(lambda: outbox.plan_reminders(player), robust=True)
    nudge([guest.pk, player.pk])


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    """Without a device's address and keys, with which anyone could find out what it is sent."""
    devices = player.subscriptions.order_by("pk").values("service", "zone", "renewed_at")
    saved = Preferences.of(player)
    return {"alerts": saved.chosen() | {"daily_at": saved.daily_at, "devices": [*devices]}}


def delete_what_is_past_keeping(**kwargs: Any) -> dict[str, int]:
    abandoned = subscriptions.delete_abandoned()
    return {"subscriptions deleted": abandoned, "alerts deleted": outbox.delete_orphans()}
