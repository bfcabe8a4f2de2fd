"""Which alerts are due: writing them, and claiming them. Any number of senders may claim at once.

An alert is written in the transaction of the change that causes it. Once it has gone, its row
becomes the reminder of the deadline, so nothing has to search the games for reminders.

A row stays until its push service has answered, so a sender that dies loses nothing: its claim
runs out, and the alert goes again with the same serial, by which the device knows a repeat.
"""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from alerts.models import Alert, Kind, Preferences, Subscription
from alerts.push.topics import DailiesTopic, GameTopic, StreakTopic, Topic, quiet_hours
from daily.series import SERIES
from games.models import Game, Seat
from games.room.access import seat_held_by
from games.room.state import Room
from games.rules import Duel
from games.stats.inbox import MOST_LISTED

CLAIM_LASTS = timedelta(seconds=25)

# One statement, because it is part of a move. It leaves `held_until` alone, so that a later alert
# cannot overtake one that is on its way.
_WRITE = """
    INSERT INTO alerts_alert (subscription_id, topic, kind, serial, due_at, attempts)
    SELECT id, %s, %s, %s, %s, 0 FROM alerts_subscription WHERE player_id = %s ORDER BY id
    ON CONFLICT (subscription_id, topic) DO UPDATE
    SET kind = excluded.kind, serial = excluded.serial, due_at = excluded.due_at, attempts = 0
"""


def on_created(game: Game, seats: Sequence[Seat], **kwargs: Any) -> None:
    if game.is_quick_match and game.days:
        for player_id in filter(None, (seat.player_id for seat in seats)):
            _write(player_id, game.code, Kind.JOINED, game.created_at)
    if game.asked_by is None or not (asked := seats[1 - game.asked_by].player_id):
        return
    # A rematch that was declined can be offered again, but does not ring again.
    offers = Game.objects.filter(
        seats__player=asked, rematch_of=game.rematch_of, asked_by=game.asked_by
    )
    if not (game.rematch_of and offers.exclude(pk=game.pk).exists()):
        _write(asked, game.code, Kind.CHALLENGE, game.created_at)


def on_changed(room: Room, before: Duel, **kwargs: Any) -> None:
    if not room.traits.remote or before.ending:
        return
    for row in room.seats:
        if row.player_id and (kind := _kind_for(room, before, row.index)):
            _write(row.player_id, room.game.code, kind, room.now)


def _kind_for(room: Room, before: Duel, seat: int) -> Kind | None:
    duel, other = room.duel, 1 - seat
    if duel.ending:
        return Kind.RESULT if room.seats[seat].unseen else None
    if before.needs_secret(other) and not duel.needs_secret(other):
        # Whoever was challenged has been told already, and strangers know of each other.
        is_old_news = not duel.started and (room.is_asked(seat) or room.game.is_quick_match)
        return None if is_old_news else Kind.JOINED
    if duel.turn != seat or before.turn == seat:
        return None
    if before.started:
        return Kind.TURN
    return Kind.DEADLINE if duel.move_by else None  # They began the game, and move first.


def _write(player_id: int, topic: str, kind: Kind, now: datetime) -> None:
    """For each of the player's devices, in place of any alert on this topic that has not gone."""
    due_at = Alert._meta.get_field("due_at").get_db_prep_value(now, connection)
    with connection.cursor() as cursor:
        cursor.execute(_WRITE, [topic, kind.value, _new_serial(), due_at, player_id])


def plan_reminders(player: Player) -> None:
    """Plan afresh those that are still to come, after a change that is not a move.

    Call it outside a transaction.
    """
    if not (subscriptions := list(player.subscriptions.all())):
        return
    now, preferences = timezone.now(), Preferences.of(player)
    slow = Game.objects.filter(seats__player=player, days__gt=0, deadline_at__isnull=False)
    rooms = Room.load_many(list(slow.order_by("deadline_at")[:MOST_LISTED]))
    for subscription in subscriptions:
        # Whatever was timed by the old quiet hours or zone is judged again by the new.
        held_back = Alert.objects.filter(subscription=subscription, attempts=0, due_at__gt=now)
        # Judged now, today's could go again.
        held_back.filter(kind__in=[Kind.STREAK, Kind.DAILY]).delete()
        for alert_id in list(held_back.values_list("pk", flat=True)):
            held_back.filter(pk=alert_id).update(due_at=now)
        quiet = quiet_hours(subscription, preferences)
        topics: dict[str, Topic] = {
            room.game.code: GameTopic(room, seat_held_by(room, player.pk) or 0, quiet)
            for room in rooms
        }
        if preferences.wants(Kind.STREAK):
            topics |= {name: StreakTopic(player, series, quiet) for name, series in SERIES.items()}
        topics[Kind.DAILY.value] = DailiesTopic(player, preferences.daily_at, quiet)
        for name, topic in topics.items():
            if (reminder := topic.reminder(now)) and preferences.wants(reminder[0]):
                _plan(subscription, name, *reminder)


def _plan(subscription: Subscription, topic: str, kind: Kind, due_at: datetime) -> None:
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
