"""A `Duel` from its rows, and the columns that store what the rules can change in it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from games.clock import Clock
from games.models import Game, Seat
from games.rules import CalledOff, Duel, Ending, Reason, Side
from solver.clues import Move
from solver.rulesets import RULE_SETS

MILLISECOND = timedelta(milliseconds=1)


def duel_of(game: Game, seats: Sequence[Seat], moves: Sequence[Sequence[Move]]) -> Duel:
    first, second = (_side_of(seat, moves[seat.index]) for seat in seats)
    ended_at, is_to_move = game.ended_at, game.days or game.traits.raced
    duel = Duel(
        rules=RULE_SETS[game.rules],
        sides=(first, second),
        starter=game.starter,
        expires_at=game.expires_at,
        guess_limit=game.guess_limit,
        hard=game.hard,
        turn_started_at=game.turn_started_at,
        ending=Ending(Reason(game.end_reason), ended_at, game.winner) if ended_at else None,
        equal_turns=game.equal_turns,
        time_control=game.time_control,
        begin_by=None if game.time_left or is_to_move else game.deadline_at,
        move_time=game.move_time,
        move_by=game.deadline_at if is_to_move else None,
        sealed=game.sealed,
    )
    if not game.time_left:
        return duel
    left = (game.time_left[0] * MILLISECOND, game.time_left[1] * MILLISECOND)
    increment = timedelta(seconds=game.clock_increment)
    return replace(duel, clock=Clock(left, increment, duel.turn, game.deadline_at))


def _side_of(seat: Seat, moves: Sequence[Move]) -> Side:
    called_off = CalledOff(seat.called_off) if seat.called_off else None
    return Side(seat.secret, tuple(moves), seat.takes_turns, called_off)


def seat_columns(duel: Duel, seat: int) -> dict[str, object]:
    side = duel.sides[seat]
    called_off = side.called_off.value if side.called_off else ""
    return {"secret": side.secret, "score": duel.score(seat), "called_off": called_off}


def game_columns(duel: Duel) -> dict[str, object]:
    columns: dict[str, object] = {
        "status": duel.status.value,
        "turn_started_at": duel.turn_started_at,
    }
    if duel.clock:
        columns["time_left"] = [left // MILLISECOND for left in duel.clock.left]
    if ending := duel.ending:
        columns |= {
            "end_reason": ending.reason.value,
            "winner": ending.winner,
            "ended_at": ending.at,
        }
    return columns
