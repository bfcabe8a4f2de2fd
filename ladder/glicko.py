"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". Pure.

The names of the steps and of the Greek letters are the paper's. It is not from a package, because
`glicko2` 2.1.0 puts the rating where the volatility step needs the deviation.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

FIRST_RATING = 1500.0
# A newcomer's, and the most that anyone's can be.
FIRST_DEVIATION = 350.0
FIRST_VOLATILITY = 0.06
TAU = 0.5
# Rating points to one unit of the scale that the formulas use.
_SCALE = 173.7178
_TOLERANCE = 0.000001


@dataclass(frozen=True, slots=True)
class Estimate:
    """What is known of a player's strength."""

    rating: float = FIRST_RATING
    deviation: float = FIRST_DEVIATION
    volatility: float = FIRST_VOLATILITY


def after_period(player: Estimate, games: Sequence[tuple[Estimate, float]]) -> Estimate:
    """Each game is an opponent, and the points taken from them: 1, a half or 0."""
    if not games:
        return after_absence(player, 1)
    information = surprise = 0.0
    for opponent, points in games:
        g = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-g * (player.rating - opponent.rating) / _SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (points - expected)

    phi, v = player.deviation / _SCALE, 1 / information
    sigma = _new_volatility(player.volatility, phi, v, delta=v * surprise)
    new_phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + information)
    return Estimate(
        rating=player.rating + _SCALE * new_phi**2 * surprise,
        deviation=min(_SCALE * new_phi, FIRST_DEVIATION),
        volatility=sigma,
    )


def after_absence(player: Estimate, periods: int) -> Estimate:
    deviation = math.sqrt(player.deviation**2 + periods * (_SCALE * player.volatility) ** 2)
    return replace(player, deviation=min(deviation, FIRST_DEVIATION))


def periods_to_pass(player: Estimate, deviation: float) -> int:
    """How long an absence takes the player's deviation above this one. 0 if it is already."""
    room = (deviation**2 - player.deviation**2) / (_SCALE * player.volatility) ** 2
    return max(0, math.floor(room) + 1)


def _new_volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    """Step 5: the root of `f`, by the Illinois algorithm."""
    start = math.log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + math.exp(x)
        return math.exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - start) / TAU**2

    a = start
    if delta**2 > phi**2 + v:
        b = math.log(delta**2 - phi**2 - v)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
