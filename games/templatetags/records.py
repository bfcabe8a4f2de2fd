"""The parts of a profile that come from games."""

from typing import Any

from django import template
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery

from accounts.models import Player
from games.models import Seat
from games.stats import records
from games.stats.charts import score_columns

register = template.Library()

HISTORY_PAGE = 15
FRIENDS_PAGE = 10


@register.inclusion_tag("profile/scores.html")
def score_chart(player: Player | None) -> dict[str, Any]:
    counts = records.score_counts(player) if player else {}
    if not counts:
        return {}
    average = sum(score * count for score, count in counts.items()) / sum(counts.values())
    return {"columns": score_columns(counts, min(counts)), "best": min(counts), "average": average}


@register.inclusion_tag("profile/games.html", takes_context=True)
def friends_and_history(context: template.Context, player: Player) -> dict[str, Any]:
    request = context["request"]
    own_score = Seat.objects.filter(game=OuterRef("game"), player=player).values("score")
    seats = records.opponents_seats(player).annotate(own_score=Subquery(own_score))
    return {
        "request": request,
        "friends": Paginator(records.rivalries(player), FRIENDS_PAGE).get_page(
            request.GET.get("friends")
        ),
        "history": Paginator(seats, HISTORY_PAGE).get_page(request.GET.get("page")),
    }
