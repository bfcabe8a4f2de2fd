"""The daily's parts of the home page and the profile."""

from typing import Any

from django import template

from accounts.models import Player
from daily import panels, streaks
from daily.dates import local_today
from daily.history import history_of
from daily.series import DUEL, PUZZLE

register = template.Library()


@register.inclusion_tag("daily/card.html")
def daily_card(player: Player | None) -> dict[str, Any]:
    return panels.todays_card(history_of(player, DUEL))


@register.inclusion_tag("daily/standing.html")
def daily_standing(player: Player | None) -> dict[str, Any]:
    return {"standing": streaks.standing_of(player)}


@register.inclusion_tag("daily/colours_card.html", takes_context=True)
def colours_card(context: template.Context, player: Player | None) -> dict[str, Any]:
    return panels.todays_card(history_of(player, PUZZLE, local_today(context["request"], PUZZLE)))


@register.inclusion_tag("profile/colours.html", takes_context=True)
def colours_figures(context: template.Context, player: Player | None) -> dict[str, Any]:
    return panels.puzzle_record(history_of(player, PUZZLE, local_today(context["request"], PUZZLE)))
