"""The par that suits a player."""

from accounts.models import Player

NEWCOMERS_PAR = 16


def even_par(player: Player | None) -> int:
    return NEWCOMERS_PAR
