"""The daily's part in games and profiles."""

from typing import Any

from django.db import transaction
from django.urls import reverse

from accounts.models import Player
from daily import attempts, days, merging, puzzle, results, streaks
from daily.history import history_of
from daily.models import Attempt
from games.modes import Mode
from games.room.changing import lock_games_of
from games.room.state import Room
from games.room.view import timestamp
from games.room.view_types import Daily


def record_ending(room: Room, **kwargs: Any) -> None:
    if room.game.mode == Mode.DAILY:
        attempts.record_ending(room)


def describe(room: Room, **kwargs: Any) -> dict[str, Any]:
    if room.game.mode != Mode.DAILY:
        return {}
    attempt = Attempt.objects.select_related("challenge").filter(game=room.game).first()
    if attempt is None:  # A sign-in has just put another in its place.
        return {}
    day, series = attempt.challenge.date, attempt.challenge.series
    daily: Daily = {
        "date": day.isoformat(),
        "number": days.number_of(day),
        "page": reverse(series.page),
        "ends_at": timestamp(series.ends_everywhere_at(day)),
        "counts_until": timestamp(attempt.counts_until),
        "completed": attempt.completed_the_day,
    }
    if room.duel.ending:
        history = history_of(attempt.player, series)
        daily["streak"] = history.streak
        daily["streak_then"] = history.at_end_of(day).streak
        daily["missed"] = day in history.missed
        write = puzzle.share_grid if series.is_puzzle else results.share_text
        # The page adds the link, which depends on its address and on the player's own midnight.
        daily["share"] = write(attempt, room.duel, link="").rstrip()
        if series.has_badges:
            daily["new_badges"] = streaks.just_earned(attempt, history)
    return {"daily": daily}


@transaction.atomic
def move_days(guest: Player, player: Player, **kwargs: Any) -> None:
    doubled = guest.attempts.filter(challenge__in=player.attempts.values("challenge"))
    pairs = Attempt.objects.filter(
        player__in=[guest, player], challenge__in=doubled.values("challenge")
    )
    # Locked before they are compared, since either may be ending on another device.
    lock_games_of(pairs)
    for guests in doubled.order_by("challenge"):
        merging.keep_one(player.attempts.get(challenge=guests.challenge), guests)
    guest.attempts.update(player=player)

    announced = guest.badges.filter(celebrated=True).values("days")
    player.badges.filter(days__in=announced).update(celebrated=True)
    guest.badges.exclude(days__in=player.badges.values("days")).update(player=player)
    streaks.pay_what_is_due(player)


def summarise(player: Player, **kwargs: Any) -> dict[str, Any]:
    standing = streaks.standing_of(player)
    return {
        "streak": standing.streak,
        "best_streak": standing.best,
        "badges": [{"name": b.name, "days": b.days} for b in standing.badges if b.earned],
    }


def export_days(player: Player, **kwargs: Any) -> dict[str, Any]:
    rows = player.attempts.order_by("challenge__date", "pk").values_list(
        "challenge__date", "challenge__rules", "game__code", "completed_the_day", "counts_until"
    )
    dailies = [
        {"date": day, "rules": rules, "game": code, "completed": done, "archive": until is None}
        for day, rules, code, done, until in rows
    ]
    return {"dailies": dailies}
