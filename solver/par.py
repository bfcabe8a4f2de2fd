"""The par at which a player would win half their games, worked out from how they have played.

Each game is scored by its chance of beating the par of the moment. Above a half the par falls, and
below it rises, so one freak game moves it no further than any clear win or loss.
"""

from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

# Older games than these have next to no effect.
RECENT_GAMES = 30
# The most that one game changes the par, as a share of it. The step shrinks from first to least.
FIRST_STEP, LEAST_STEP, SHRINKING = 0.13, 0.05, 0.85
# The opponent's standard deviation, as a share of its par.
SPREAD = 0.24


class Performance(NamedTuple):
    """How a player did in one game."""

    guesses: int
    solved: bool
    # If it was an Even match that followed their results, the par that it had.
    par: int | None = None
    # With equal turns, the opponent solved it too.
    drawn: bool = False

    @property
    def points(self) -> float:
        return 0.5 if self.drawn else float(self.solved)


def par_after(performances: Iterable[Performance], pars: range) -> int:
    """One of `pars` for the next game, given the recent ones with the oldest first."""
    # A newcomer's is gentle, yet with room to be gentler.
    par = float(max(pars[0], pars[-1] - 1))
    for played, performance in enumerate(performances):
        if performance.par is None:
            chance = _chance_of_beating(par, performance)
        else:
            # Going on from that game's par, with its result as half of the score, means that a win
            # never brings a gentler opponent, nor a loss a sharper one.
            par = _within(par, performance.par, performance.par)
            chance = (_chance_of_beating(par, performance) + performance.points) / 2
        step = max(LEAST_STEP, FIRST_STEP * SHRINKING**played)
        par = _within(par * (1 + step * (1 - 2 * chance)), pars[0], pars[-1])
    return round(par)


def _chance_of_beating(par: float, performance: Performance) -> float:
    needs = NormalDist(par, SPREAD * par)
    if performance.drawn:  # A tie is worth a half.
        return 1 - needs.cdf(performance.guesses)
    if performance.solved:  # The player starts, and so wins a tie in the classic game.
        return 1 - needs.cdf(performance.guesses - 0.5)
    # All that is known is that they needed more. If the opponent does too, call it even.
    return (1 - needs.cdf(performance.guesses + 0.5)) / 2


def _within(par: float, lowest: int, highest: int) -> float:
    """The nearest figure that rounds to one of these pars."""
    return min(max(par, lowest - 0.49), highest + 0.49)
