"""The daily's parts of the home page, the profile and a game's page."""

from datetime import date
from typing import Any

from django import template

from accounts.models import Player
from accounts.players import find_player
from daily import badges, panels
from daily.dates import utc_offset_of
from daily.history import History, histories_of
from daily.series import SERIES

register = template.Library()


@register.simple_tag(takes_context=True)
def daily_histories(context: template.Context, player: Player | None) -> list[History]:
    return histories_of(player, utc_offset_of(context["request"]))


@register.inclusion_tag("daily/card.html")
def daily_card(history: History) -> dict[str, Any]:
    return panels.todays_card(history)


@register.inclusion_tag("daily/onward.html", takes_context=True)
def daily_onward(context: template.Context, rules: str, day: str) -> dict[str, Any]:
    histories = daily_histories(context, find_player(context["request"]))
    return panels.onward_panel(histories, SERIES[rules], date.fromisoformat(day))


@register.inclusion_tag("profile/daily.html")
def daily_record(player: Player | None, history: History) -> dict[str, Any]:
    standing = badges.standing_of(player, history) if history.series.has_badges else None
    return panels.record_of(history) | {"series": history.series, "standing": standing}
