"""Who is on the leaderboard, and what anyone else still needs."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from accounts.models import Player
from chat.restrictions import suspended_players
from ladder import glicko
from ladder.exclusions import exclusions_of
from ladder.glicko import Estimate
from ladder.models import Exclusion, Rating, is_provisional

ACTIVE_FOR = timedelta(days=30)
PLACES_SHOWN = 100
# For the forecast of how many games settle a rating: how sure an opponent's rating tends to be, and
# how far from the player's own.
_USUAL_DEVIATION = 150
_USUAL_GAP = 150


@dataclass(frozen=True)
class Position:
    """Where one account stands with one rule set."""

    # None before their first game that counts.
    rating: Rating | None
    games_to_settle: int
    opted_out: bool
    unranked: bool
    # Where a settled, active rating is, or would be if its player were not left out.
    place: int | None
    suspended: bool


def _listed(rules: str, now: datetime) -> QuerySet[Rating]:
    # Few players are left out, so subqueries cost less than joining every rating to its account.
    return (
        Rating.objects.filter(rules=rules, settled_until__gt=now, played_at__gt=now - ACTIVE_FOR)
        .exclude(player__in=Exclusion.objects.values("player"))
        .exclude(player__in=Player.objects.filter(user__is_active=False))
        .exclude(player__in=suspended_players())
    )


def leaders(rules: str, now: datetime) -> list[Rating]:
    best_first = _listed(rules, now).order_by("-rating", "player")
    return list(best_first.select_related("player__user")[:PLACES_SHOWN])


def position_of(player: Player, rules: str, now: datetime) -> Position:
    row = Rating.objects.played().filter(player=player, rules=rules).first()
    to_settle = games_to_settle(row.at(now) if row else Estimate())
    excluded = exclusions_of(player)
    unranked, place = Exclusion.Cause.UNRANKED in excluded, None
    is_active = row and row.played_at and row.played_at > now - ACTIVE_FOR
    if row and is_active and not to_settle and not unranked:
        ahead = Q(rating__gt=row.rating) | Q(player__lt=player.pk)
        place = 1 + _listed(rules, now).filter(ahead, rating__gte=row.rating).count()
    opted_out = Exclusion.Cause.OPTED_OUT in excluded
    suspended = Player.objects.filter(pk__in=suspended_players(), pk=player.pk).exists()
    return Position(row, to_settle, opted_out, unranked, place, suspended)


def games_to_settle(estimate: Estimate) -> int:
    """A forecast, since it depends on who the opponents turn out to be. 0 if it is settled."""
    games = 0
    # The bound is for a volatility so high that no number of games would do.
    while is_provisional(estimate.deviation) and games < 50:
        opponent = Estimate(estimate.rating + _USUAL_GAP, _USUAL_DEVIATION)
        estimate = glicko.after_period(estimate, [(opponent, 0.5)])
        games += 1
    return games
