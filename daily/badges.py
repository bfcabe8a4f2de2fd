"""The badges that a streak earns. Each is earned once, by a streak in any one language."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import ngettext, pgettext_lazy

from accounts import karma
from accounts.models import Player
from daily.history import History
from daily.models import Attempt, Badge

# Each is worth as many karma points as it takes days. These names are the API's, and never change.
BADGE_NAMES = {3: "Spark", 7: "Flame", 14: "Comet", 30: "Sun"}
_TITLES = {
    3: pgettext_lazy("badge", "Spark"),
    7: pgettext_lazy("badge", "Flame"),
    14: pgettext_lazy("badge", "Comet"),
    30: pgettext_lazy("badge", "Sun"),
}
_KARMA_KEYS = {days: f"streak:{days}" for days in BADGE_NAMES}


@dataclass(frozen=True)
class ShelfBadge:
    days: int
    name: str
    earned: bool
    is_new: bool

    @property
    def title(self) -> str:
        return str(_TITLES[self.days])

    @property
    def picture(self) -> str:
        return f"img/badges/{self.name.lower()}.svg"


@dataclass(frozen=True)
class Standing:
    streak: int
    best: int
    badges: list[ShelfBadge]

    @property
    def next_badge(self) -> ShelfBadge | None:
        return next((badge for badge in self.badges if not badge.earned), None)

    @property
    def new_badges(self) -> list[ShelfBadge]:
        return [badge for badge in self.badges if badge.is_new]


def standing_of(player: Player | None, history: History) -> Standing:
    """`history` is the player's in one language's duel."""
    celebrated = dict(player.badges.values_list("days", "celebrated")) if player else {}
    shelf = [
        ShelfBadge(length, name, length in celebrated, celebrated.get(length) is False)
        for length, name in BADGE_NAMES.items()
    ]
    return Standing(history.streak, history.best, shelf)


def just_earned(attempt: Attempt, history: History) -> list[str]:
    """The names of the badges that this attempt brought, for as long as they are news."""
    ended_at = history.played[attempt.challenge.date].ended_at
    assert ended_at is not None
    endings = (history.played[day].ended_at for day in history.completed)
    is_latest = not any(other and other > ended_at for other in endings)
    if not (attempt.completed_the_day and is_latest and attempt.counts_at(history.now)):
        return []
    earned = attempt.player.badges.filter(celebrated=False, earned_at__gte=ended_at)
    # A longer one came from another language.
    return [BADGE_NAMES[badge.days] for badge in earned if badge.days <= history.best]


def mark_celebrated(player: Player, names: list[str]) -> None:
    """These badges have been announced to the player, and are news no longer."""
    lengths = [length for length, name in BADGE_NAMES.items() if name in names]
    player.badges.filter(days__in=lengths).update(celebrated=True)


def award_earned(player: Player, history: History) -> Standing:
    """Gives any badge that the best streak has earned, with its karma."""
    standing = standing_of(player, history)
    due = [badge for badge in standing.badges if badge.days <= standing.best and not badge.earned]
    for badge in due:
        with transaction.atomic():
            Badge.objects.get_or_create(player=player, days=badge.days)
            reason = f"{badge.name} badge: a {badge.days}-day streak"
            karma.award(player.pk, _KARMA_KEYS[badge.days], badge.days, reason)
    return standing_of(player, history) if due else standing


def karma_reason(key: str) -> str | None:
    """In the reader's language, if this key paid for a badge."""
    days = next((days for days, paid in _KARMA_KEYS.items() if paid == key), None)
    if days is None:
        return None
    text = ngettext(
        "%(badge)s badge: a %(count)s-day streak", "%(badge)s badge: a %(count)s-day streak", days
    )
    return text % {"badge": _TITLES[days], "count": days}
