"""The daily's parts of the home page and the profile."""

from typing import Any

from django import template

from accounts.models import Player
from daily import badges, panels
from daily.dates import local_today, utc_offset_of
from daily.history import History, histories_of, history_of
from daily.series import PUZZLE

register = template.Library()


@register.simple_tag(takes_context=True)
def daily_histories(context: template.Context, player: Player | None) -> list[History]:
    return histories_of(player, utc_offset_of(context["request"]))


@register.inclusion_tag("daily/card.html")
def daily_card(history: History) -> dict[str, Any]:
    return panels.todays_card(history)


@register.inclusion_tag("daily/streak.html")
def daily_standing(player: Player | None) -> dict[str, Any]:
    return {"standing": badges.standing_of(player)}


@register.inclusion_tag("profile/colours.html", takes_context=True)
def colours_figures(context: template.Context, player: Player | None) -> dict[str, Any]:
    return panels.puzzle_record(history_of(player, PUZZLE, local_today(context["request"], PUZZLE)))
