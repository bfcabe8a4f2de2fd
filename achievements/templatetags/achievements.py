"""Achievements, on a profile."""

from typing import Any

from django import template

from accounts.models import Player
from achievements.progress import earned_in, progress_of

EARNED_SHOWN = 6
NEAR_SHOWN = 3
NEAR_FROM = 0.25

register = template.Library()


@register.inclusion_tag("achievements/card.html")
def achievements_card(player: Player | None, own: bool) -> dict[str, Any]:
    """Other people see only what is earned."""
    progress = progress_of(player.pk if player else None)
    to_come = [one for one in progress if own and not one.is_earned]
    # Any that are over a quarter done come first. The others keep the table's order, easiest first.
    to_come.sort(key=lambda one: -max(one.done / one.achievement.goal, NEAR_FROM))
    earned = earned_in(progress)[::-1]
    return {
        "own": own,
        "earned": earned[:EARNED_SHOWN],
        "earlier": earned[EARNED_SHOWN:],
        "near": to_come[:NEAR_SHOWN],
        "rest": to_come[NEAR_SHOWN:],
    }
