"""The par that suits a player: which of their games tell how well they play."""

from accounts.models import Player
from games.models import Seat
from games.modes import TRAITS
from games.rules import Reason
from solver.calibration import calibration_of
from solver.par import RECENT_GAMES, Performance, par_after
from solver.rulesets import COUNTS
from solver.word_sets import WordSet


def even_par(player: Player | None, word_set: WordSet) -> int:
    """Each word set has its own, since an expert in one language may be a beginner in another."""
    performances = _recent_performances(player, word_set) if player else []
    return par_after(performances, calibration_of(word_set).pars)


def _recent_performances(player: Player, word_set: WordSet) -> list[Performance]:
    """The oldest first."""
    seats = Seat.objects.filter(player=player).in_word_set(word_set).unaided(COUNTS.name)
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
