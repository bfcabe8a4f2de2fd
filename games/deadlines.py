"""What the passing of time does to a duel. Pure, as the rules are."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from games.clock import GRACE, Clock
from games.rules import CalledOff, Duel, Reason, call_off, expire_if_due, forfeit

# However busy a server is, a game is not held open past its deadline for longer than this.
LONGEST_HOLD = timedelta(seconds=30)


def give_back(duel: Duel, downtime: timedelta) -> Duel:
    if duel.deadline is None or downtime <= timedelta(0):
        return duel
    return replace(
        duel,
        clock=duel.clock and duel.clock.postponed(downtime),
        begin_by=duel.begin_by and duel.begin_by + downtime,
        move_by=duel.move_by and duel.move_by + downtime,
    )


def start_clock_if_ready(
    duel: Duel, arrived: Sequence[bool], now: datetime, lifetime: timedelta
) -> Duel:
    """`arrived` says, for each seat, whether its player has seen the game begin.

    The room's `lifetime` begins again, so that nobody can escape a loss by waiting for it to end.
    """
    if duel.time_control is None or duel.clock or duel.turn is None or not all(arrived):
        return duel
    clock = Clock.full(duel.time_control).run(duel.turn, now)
    return replace(duel, clock=clock, begin_by=None, expires_at=now + lifetime)


def may_be_held_open(duel: Duel, moment: datetime) -> bool:
    """Whether it is overdue, but could yet be saved by a command that arrived in time."""
    return duel.deadline is not None and GRACE <= moment - duel.deadline < LONGEST_HOLD


def end_if_due(duel: Duel, arrived: Sequence[bool], moment: datetime) -> Duel:
    """Apply the game's own deadline or its room's expiry, whichever came first."""
    deadline = duel.deadline
    if deadline is None or (duel.expires_at and duel.expires_at < deadline):
        return expire_if_due(duel, moment)
    if moment < deadline + GRACE:
        return duel
    if (duel.clock or duel.move_by) and duel.turn is not None:
        return forfeit(duel, duel.turn, Reason.TIME, deadline)
    # Until both words are locked, there is no beginning for a player to miss.
    absent = [s for s in (0, 1) if (not arrived[s] if duel.started else duel.needs_secret(s))]
    return call_off(duel, absent, CalledOff.ABSENT, deadline)
