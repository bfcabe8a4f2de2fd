"""A player's ratings, for their profile, `/api/me` and the data download."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from accounts.ordering import latest_first
from accounts.signals import Collect
from games.stats.charts import LineChart, rating_chart
from ladder.models.ratings import Exclusion, Rating, RatingEntry, is_provisional
from ladder.ratings.standing import exclusions_of
from solver.rulesets import RULE_SETS

PLOTTED_GAMES = 30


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


def ratings_of(player: Player) -> dict[str, dict[str, Any]]:
    """For each rule set in which a game of theirs has counted."""
    if player.is_guest:
        return {}
    now = timezone.now()
    rows = {row.rules: row for row in Rating.objects.played().filter(player=player)}
    ratings = {}
    for row in filter(None, map(rows.get, RULE_SETS)):
        deviation = row.at(now).deviation
        ratings[row.rules] = {
            "rating": round(row.rating),
            "deviation": round(deviation),
            "games": row.games,
            "provisional": is_provisional(deviation),
        }
    return ratings


def trends_of(player: Player) -> list[Trend]:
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


def summarise(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {"ratings": ratings_of(player)}


def export(player: Player, collect: Collect = list, **kwargs: Any) -> dict[str, Any]:
    excluded = exclusions_of(player)
    ratings = Rating.objects.played().filter(player=player).order_by("pk")
    entries = player.rating_entries.order_by("pk").values(
        "before",
        "after",
        "deviation",
        "uncounted",
        "made_at",
        code=F("game__code"),
        rules=F("game__rules"),
    )
    return {
        "ladder": {
            "opted_out": Exclusion.Cause.OPTED_OUT in excluded,
            "unranked": Exclusion.Cause.UNRANKED in excluded,
            "ratings": list(
                ratings.values("rules", "rating", "deviation", "volatility", "games", "played_at")
            ),
            "games": collect(entries.iterator()),
        }
    }
