"""The par that suits a player: which of their games tell how well they play."""

from accounts.models import Player
from games.modes import TRAITS
from solver.handicap import RECENT_GAMES, Showing, par_after
from solver.rulesets import COUNTS


def even_par(player: Player | None) -> int:
    return par_after(_recent_showings(player) if player else [])


def _recent_showings(player: Player) -> list[Showing]:
    """The oldest first."""
    rows = player.seats.unaided(COUNTS.name).values_list(
        "made", "score", "game__mode", "game__par", "game__par_follows"
    )
    return [
        Showing(made, score is not None, par if follows and TRAITS[mode].has_levels else None)
        for made, score, mode, par, follows in reversed(list(rows[:RECENT_GAMES]))
    ]
