"""Streaks, which are derived from completed days, and the badges that they earn."""

from dataclasses import dataclass
from datetime import date

from django.db import transaction

from accounts import karma
from accounts.models import Player, today
from daily import days
from daily.models import Badge
from solver.rulesets import COUNTS

# Each is worth as many karma points as it takes days.
BADGE_NAMES = {3: "Spark", 7: "Flame", 14: "Comet", 30: "Sun"}


@dataclass(frozen=True)
class ShelfBadge:
    days: int
    name: str
    earned: bool
    is_new: bool

    @property
    def picture(self) -> str:
        return f"img/badges/{self.name.lower()}.svg"


@dataclass(frozen=True)
class Standing:
    streak: int
    best: int
    # What the streak was yesterday, and still can be while yesterday's daily counts.
    at_stake: int
    badges: list[ShelfBadge]

    @property
    def next_badge(self) -> ShelfBadge | None:
        return next((badge for badge in self.badges if not badge.earned), None)

    @property
    def new_badges(self) -> list[ShelfBadge]:
        return [badge for badge in self.badges if badge.is_new]


def completed_days(player: Player) -> set[date]:
    completed = player.attempts.filter(completed_the_day=True, challenge__rules=COUNTS.name)
    return set(completed.values_list("challenge__date", flat=True))


def standing_of(player: Player | None) -> Standing:
    completed = completed_days(player) if player else set()
    celebrated = dict(player.badges.values_list("days", "celebrated")) if player else {}
    shelf = [
        ShelfBadge(length, name, length in celebrated, celebrated.get(length) is False)
        for length, name in BADGE_NAMES.items()
    ]
    streak, at_stake = (
        days.current_streak(completed, day) for day in (today(), today() - days.DAY)
    )
    return Standing(streak, days.best_streak(completed), at_stake, shelf)


def pay_what_is_due(player: Player) -> Standing:
    """Returns the standing once it is paid."""
    standing = standing_of(player)
    due = [badge for badge in standing.badges if badge.days <= standing.best and not badge.earned]
    for badge in due:
        with transaction.atomic():
            Badge.objects.get_or_create(player=player, days=badge.days)
            reason = f"{badge.name} badge: a {badge.days}-day streak"
            karma.award(player.pk, f"streak:{badge.days}", badge.days, reason)
    return standing_of(player) if due else standing
