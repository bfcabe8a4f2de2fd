"""Ratings, on a profile and on an invitation."""

from collections.abc import Mapping
from typing import Any

from django import template

from accounts.models import Player
from accounts.players import find_player
from games.models import Game
from ladder.models.ratings import Exclusion
from ladder.ratings import describing, records, standing

register = template.Library()


@register.inclusion_tag("ladder/ratings.html")
def rating_plots(player: Player | None, own: bool) -> dict[str, Any]:
    if player is None or player.is_guest:
        return {"own": False, "trends": []}
    excluded = standing.exclusions_of(player) if own else set()
    return {
        "own": own,
        "trends": records.trends_of(player),
        "opted_out": Exclusion.Cause.OPTED_OUT in excluded,
        "unranked": Exclusion.Cause.UNRANKED in excluded,
    }


@register.simple_tag(takes_context=True)
def invite_rating(context: template.Context, game: Game) -> Mapping[str, Any]:
    return describing.for_invitation(game, find_player(context["request"]))
