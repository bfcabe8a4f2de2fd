"""The par that suits a player: which of their games tell how well they play."""

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Seat
from games.rules import Reason
from solver.handicap import RECENT_GAMES, Showing, par_after
from solver.rulesets import COUNTS


def even_par(player: Player | None) -> int:
    return par_after(_recent_showings(player) if player else [])


def _recent_seats(player_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player_id).unaided(COUNTS.name).select_related("game")
    wanted = "score", "game__mode", "game__par", "game__par_follows", "game__end_reason"
    return seats.only(*wanted)[:RECENT_GAMES]


def _recent_showings(player: Player) -> list[Showing]:
    """The oldest first."""
    return [_showing(seat) for seat in reversed(list(_recent_seats(player.pk)))]


def _showing(seat: Seat) -> Showing:
    game = seat.game
    par = game.par if game.par_follows and game.traits.has_levels else None
    return Showing(vars(seat)["made"], seat.score is not None, par, game.end_reason == Reason.DRAW)
