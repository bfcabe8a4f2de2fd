"""Ratings, on a profile and on an invitation."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings

from accounts.models import Player
from accounts.players import find_player
from common.database import latest_first
from games.models import Game
from games.stats.charts import LineChart, rating_chart
from ladder.exclusions import exclusions_of
from ladder.models import Exclusion, RatingEntry
from ladder.ratings import for_invitation, ratings_of

PLOTTED_GAMES = 30

register = template.Library()


@dataclass(frozen=True)
class Trend:
    rules: str
    rating: int
    provisional: bool
    games: int
    # The latest that counted, the oldest first.
    entries: list[RatingEntry]

    @property
    def figures(self) -> list[int]:
        """The rating before the first of these games, and after each."""
        return [round(self.entries[0].before), *(round(entry.after) for entry in self.entries)]

    @property
    def chart(self) -> LineChart:
        return rating_chart(self.figures)


@register.inclusion_tag("ladder/ratings.html")
def rating_plots(player: Player | None, own: bool) -> dict[str, Any]:
    if player is None or player.is_guest:
        return {"own": False, "trends": []}
    excluded = exclusions_of(player) if own else set()
    return {
        "own": own,
        "trends": _trends_of(player),
        "allows_strangers": settings.STRANGERS,
        "opted_out": Exclusion.Cause.OPTED_OUT in excluded,
        "unranked": Exclusion.Cause.UNRANKED in excluded,
    }


def _trends_of(player: Player) -> list[Trend]:
    counted = player.rating_entries.filter(uncounted="").order_by(latest_first())
    return [
        Trend(
            rules,
            now["rating"],
            now["provisional"],
            now["games"],
            entries=list(counted.filter(game__rules=rules)[:PLOTTED_GAMES])[::-1],
        )
        for rules, now in ratings_of(player).items()
    ]


@register.simple_tag(takes_context=True)
def invite_rating(context: template.Context, game: Game) -> Mapping[str, Any]:
    return for_invitation(game, find_player(context["request"]))
