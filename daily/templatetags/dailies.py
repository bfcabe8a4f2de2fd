"""The daily's parts of the home page and the profile."""

from typing import Any

from django import template

from accounts.models import Player
from daily import badges, panels
from daily.dates import utc_offset_of
from daily.history import History, histories_of

register = template.Library()


@register.simple_tag(takes_context=True)
def daily_histories(context: template.Context, player: Player | None) -> list[History]:
    return histories_of(player, utc_offset_of(context["request"]))


@register.inclusion_tag("daily/card.html")
def daily_card(history: History) -> dict[str, Any]:
    return panels.todays_card(history)


@register.inclusion_tag("profile/daily.html")
def daily_record(player: Player | None, history: History) -> dict[str, Any]:
    standing = badges.standing_of(player, history) if history.series.has_badges else None
    return panels.record_of(history) | {"series": history.series, "standing": standing}
