"""The daily's parts of the home page and the profile."""

from typing import Any

from django import template

from accounts.models import Player, today
from daily import attempts, days, streaks

register = template.Library()


@register.inclusion_tag("daily/card.html")
def daily_card(player: Player | None) -> dict[str, Any]:
    return {
        "number": days.number_of(today()),
        "is_today": True,
        "attempt": attempts.attempt_of(player, today()),
        "unfinished": attempts.still_counting(player),
        "standing": streaks.standing_of(player),
    }


@register.inclusion_tag("daily/standing.html")
def daily_standing(player: Player | None) -> dict[str, Any]:
    return {"standing": streaks.standing_of(player)}
