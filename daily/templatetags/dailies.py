"""The daily's parts of the home page, the profile and a game's page."""

from datetime import date
from typing import Any

from django import template

from accounts import karma
from accounts.models import KarmaEntry, Player
from accounts.players import find_player
from daily import badges, panels
from daily.dates import utc_offset_of
from daily.history import History, histories_of
from daily.series import SERIES, Series, dailies_in
from games.models import Game
from games.web.languages import language_for, usual_word_set
from solver.word_sets import languages

register = template.Library()
register.simple_tag(Series.url_of, name="day_url")


@register.filter
def series_of(game: Game) -> Series:
    return SERIES[game.rules].in_language(game.language)


@register.filter
def karma_reason(entry: KarmaEntry) -> str:
    return badges.karma_reason(entry.key) or karma.reason_of(entry)


@register.simple_tag(takes_context=True)
def daily_histories(context: template.Context, player: Player | None) -> list[History]:
    request = context["request"]
    dailies = dailies_in(language_for(request, player).code)
    return histories_of(player, dailies, utc_offset_of(request))


@register.inclusion_tag("daily/card.html")
def daily_card(history: History) -> dict[str, Any]:
    return panels.todays_card(history)


@register.inclusion_tag("daily/onward.html", takes_context=True)
def daily_onward(context: template.Context, series: Series, day: str) -> dict[str, Any]:
    request, dailies = context["request"], dailies_in(series.language)
    histories = histories_of(find_player(request), dailies, utc_offset_of(request))
    return panels.onward_panel(histories, series, date.fromisoformat(day))


@register.simple_tag(takes_context=True)
def daily_records(context: template.Context, player: Player | None) -> dict[str, Any]:
    histories = histories_of(player, dailies_in(*languages()), utc_offset_of(context["request"]))
    return panels.records_panel(histories, usual_word_set(player).language.code)


@register.inclusion_tag("daily/record.html")
def daily_record(player: Player | None, history: History) -> dict[str, Any]:
    standing = badges.standing_of(player, history) if history.series.has_badges else None
    return panels.record_of(history) | {"series": history.series, "standing": standing}
