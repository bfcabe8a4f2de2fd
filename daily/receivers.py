"""The daily's part in games and profiles."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from accounts.models import Player
from accounts.signals import exporting, guest_merging, summarising
from daily import attempts, days, puzzle, streaks
from daily.models import Attempt
from daily.series import DUEL, SERIES
from games.models import Mode
from games.room import Room, game_ended
from games.view import describing, timestamp


@receiver(game_ended)
def record_ending(room: Room, **kwargs: Any) -> None:
    if room.game.mode == Mode.DAILY:
        attempts.record_ending(room)


@receiver(describing)
def describe(room: Room, **kwargs: Any) -> dict[str, Any]:
    if room.game.mode != Mode.DAILY:
        return {}
    attempt = Attempt.objects.select_related("challenge").get(game=room.game)
    day, series = attempt.challenge.date, SERIES[attempt.challenge.rules]
    daily: dict[str, Any] = {
        "date": day.isoformat(),
        "number": days.number_of(day),
        "page": reverse(series.page),
        "ends_at": timestamp(days.ends_at(day)) if series is DUEL else None,
        "counts_until": timestamp(attempt.counts_until),
        "completed": attempt.completed_the_day,
    }
    if room.duel.ending and series is DUEL:
        earned = attempt.player.badges.filter(celebrated=False, earned_at__gte=room.duel.ending.at)
        daily["streak"] = streaks.standing_of(attempt.player).streak
        daily["new_badges"] = [streaks.BADGE_NAMES[badge.days] for badge in earned]
    elif room.duel.ending:
        # The view knows no time zone, so it takes the earliest date that is today anywhere.
        earliest = series.today_at(series.latest_zone, room.now)
        daily["streak"] = puzzle.figures_of(attempt.player, earliest).streak
    return {"daily": daily}


@receiver(guest_merging)
def move_days(guest: Player, player: Player, **kwargs: Any) -> None:
    for doubled in guest.attempts.filter(challenge__in=player.attempts.values("challenge")):
        attempts.keep_one(player.attempts.get(challenge=doubled.challenge), doubled)
    guest.attempts.update(player=player)
    guest.badges.exclude(days__in=player.badges.values("days")).update(player=player)
    streaks.pay_what_is_due(player)


@receiver(summarising)
def summarise(player: Player, **kwargs: Any) -> dict[str, Any]:
    standing = streaks.standing_of(player)
    return {
        "streak": standing.streak,
        "best_streak": standing.best,
        "badges": [{"name": b.name, "days": b.days} for b in standing.badges if b.earned],
    }


@receiver(exporting)
def export_days(player: Player, **kwargs: Any) -> dict[str, Any]:
    rows = player.attempts.order_by("challenge__date").values_list(
        "challenge__date", "game__code", "completed_the_day"
    )
    return {"dailies": [{"date": day, "game": code, "completed": done} for day, code, done in rows]}
