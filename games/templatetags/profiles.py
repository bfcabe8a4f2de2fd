"""The parts of a profile that come from games."""

from typing import Any

from django import template
from django.core.paginator import Paginator
from django.db.models import F, OuterRef, Subquery

from accounts.models import Player
from games.models import Seat
from games.stats import records, skill
from games.stats.charts import score_columns
from solver.word_sets import WordSet

register = template.Library()
register.simple_tag(records.practised_word_sets)

HISTORY_PAGE = 15
FRIENDS_PAGE = 10
PRACTICE_PAGE = 10


@register.inclusion_tag("profile/scores.html")
def score_chart(player: Player | None) -> dict[str, Any]:
    by_word_set = records.score_counts(player) if player else {}
    return {"charts": [_scores_in(words, counts) for words, counts in by_word_set.items()]}


def _scores_in(word_set: WordSet, counts: dict[int, int]) -> dict[str, Any]:
    games, best = sum(counts.values()), min(counts)
    average = sum(score * count for score, count in counts.items()) / games
    return {
        "word_set": word_set,
        "columns": score_columns(counts, best),
        "best": best,
        "average": average,
        "games": games,
    }


@register.inclusion_tag("profile/games.html", takes_context=True)
def friends_and_history(context: template.Context, player: Player) -> dict[str, Any]:
    request = context["request"]
    own_score = Seat.objects.filter(game=OuterRef("game"), player=player).values("score")
    seats = records.opponents_seats(player).annotate(
        own_index=1 - F("index"), own_score=Subquery(own_score)
    )
    return {
        "request": request,
        "friends": Paginator(records.rivalries(player), FRIENDS_PAGE).get_page(
            request.GET.get("friends")
        ),
        "history": Paginator(seats, HISTORY_PAGE).get_page(request.GET.get("page")),
    }


@register.inclusion_tag("profile/practice.html", takes_context=True)
def practice_games(context: template.Context, player: Player) -> dict[str, Any]:
    pages = Paginator(records.practice_seats(player), PRACTICE_PAGE)
    return {"practice": pages.get_page(context["request"].GET.get("practice"))}


@register.inclusion_tag("profile/skill.html")
def skill_over_time(player: Player) -> dict[str, Any]:
    return {"progress": skill.progress_of(player)}
