"""The par that suits a player: which of their games tell how well they play."""

from accounts.models import Player
from games.models import Seat
from games.modes import TRAITS
from games.rules import Reason
from solver.par import RECENT_GAMES, Performance, par_after
from solver.rulesets import COUNTS


def even_par(player: Player | None) -> int:
    return par_after(_recent_performances(player) if player else [])


def _recent_performances(player: Player) -> list[Performance]:
    """The oldest first."""
    seats = Seat.objects.filter(player=player).unaided(COUNTS.name)
    wanted = "made", "score", "game__mode", "game__par", "game__par_follows", "game__end_reason"
    latest = list(seats.values_list(*wanted)[:RECENT_GAMES])
    return [
        Performance(
            guesses=made,
            solved=score is not None,
            par=par if par_follows and TRAITS[mode].has_levels else None,
            drawn=end_reason == Reason.DRAW,
        )
        for made, score, mode, par, par_follows, end_reason in reversed(latest)
    ]
