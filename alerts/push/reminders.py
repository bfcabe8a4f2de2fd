"""Planning a player's reminders afresh, after a change that is not a move."""

from django.utils import timezone

from accounts.models import Player
from alerts.models import Alert, Kind, Preferences
from alerts.push import outbox
from alerts.push.topics import GameTopic, StreakTopic, quiet_hours
from daily.series import SERIES
from games.models import Game
from games.room.access import seat_held_by
from games.room.state import Room
from games.stats.open_games import MOST_LISTED


def replan(player: Player) -> None:
    """Call outside a transaction. Only reminders whose time is still to come are planned."""
    if not (subscriptions := list(player.subscriptions.all())):
        return
    now, preferences = timezone.now(), Preferences.of(player)
    slow = Game.objects.filter(seats__player=player, days__gt=0, deadline_at__isnull=False)
    rooms = Room.load_many(list(slow.order_by("deadline_at")[:MOST_LISTED]))
    for subscription in subscriptions:
        # Whatever was timed by the old quiet hours or zone is judged again by the new.
        held_back = Alert.objects.filter(subscription=subscription, attempts=0, due_at__gt=now)
        held_back.filter(kind=Kind.STREAK).delete()  # Judged now, today's could go again.
        for alert_id in list(held_back.values_list("pk", flat=True)):
            held_back.filter(pk=alert_id).update(due_at=now)
        quiet = quiet_hours(subscription, preferences)
        topics: dict[str, GameTopic | StreakTopic] = {
            room.game.code: GameTopic(room, seat_held_by(room, player.pk) or 0, quiet)
            for room in rooms
        }
        if preferences.wants(Kind.STREAK):
            topics |= {name: StreakTopic(player, series, quiet) for name, series in SERIES.items()}
        for name, topic in topics.items():
            if (reminder := topic.reminder(now)) and preferences.wants(reminder[0]):
                outbox.plan(subscription, name, *reminder)
