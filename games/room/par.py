"""The par that suits a player: which of their games tell how well they play."""

from django.db.models import OuterRef, Q, Subquery

from accounts.models import Player
from games.models import Guess
from games.modes import TRAITS
from solver.handicap import RECENT_GAMES, Showing, par_after
from solver.rulesets import COUNTS

# A game that ended unsolved after fewer guesses than this says nothing about the player.
FEWEST_GUESSES = 3


def even_par(player: Player | None) -> int:
    return par_after(_recent_showings(player) if player else [])


def _recent_showings(player: Player) -> list[Showing]:
    """The oldest first."""
    last_guess = Guess.objects.filter(seat=OuterRef("pk")).order_by("-number").values("number")[:1]
    rows = (
        player.seats.unaided(COUNTS.name)
        .annotate(made=Subquery(last_guess))
        .filter(Q(score__isnull=False) | Q(made__gte=FEWEST_GUESSES))
        .values_list("made", "score", "game__mode", "game__par", "game__par_follows")
    )
    return [
        Showing(made, score is not None, par if follows and TRAITS[mode].has_levels else None)
        for made, score, mode, par, follows in reversed(list(rows[:RECENT_GAMES]))
    ]
