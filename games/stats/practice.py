"""A player's practice record, by game, in the form that a browser keeps its own."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from accounts.models import Player
from games.models import Game
from games.modes import modes_where
from games.rules import Reason
from games.stats.records import practice_seats


def record_of(player: Player, since: datetime | None = None) -> dict[str, Any]:
    against_computer = modes_where(lambda traits: traits.has_levels)
    has_a_record = Q(game__mode__in=against_computer) | Q(game__par__isnull=False)
    seats = practice_seats(player).filter(has_a_record, game__branch_of="")
    wanted = list(seats.filter(game__ended_at__gt=since) if since else seats)
    latest = wanted[0].game.ended_at if wanted else since
    return {
        "games": {seat.game.code: _outcome(seat.game, seat.score) for seat in wanted},
        "total": seats.count(),
        "until": latest and latest.isoformat(),
    }


def _outcome(game: Game, score: int | None) -> dict[str, Any]:
    by_par = "solo" if game.traits.solo else "even"
    return {
        "record": by_par if game.par else str(game.level),
        "rules": game.rules,
        "won": game.winner == 0,
        "drawn": game.end_reason == Reason.DRAW,
        "score": None if game.is_assisted else score,
        "par": game.par,
        "assisted": game.is_assisted,
    }
