"""Asking for a hint."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from games import rules
from games.commands.registry import Command, command
from games.editions import lexicon_of
from games.models import Secrets
from games.refusals import Refusal
from games.room.access import Caller
from games.room.changes import Reply, make_move
from games.room.state import Room
from games.rulings import stopped
from solver.hints import STEPS, Advice, Position, advise


class StoredHint(Advice):
    """It is put into words for each reader, when a view is built."""

    # The number of the guess that it was asked before.
    guess: int


class AskForHint(Command, frozen=True):
    # Which hint of the game this is to be, which tells a retry from a request for the next step.
    number: Annotated[int, msgspec.Meta(ge=1)] | None = None


def _next_guess_number(room: Room, seat: int) -> int:
    return len(room.duel.sides[seat].moves) + 1


def _steps_taken(room: Room, seat: int) -> int:
    number = _next_guess_number(room, seat)
    return sum(hint["guess"] == number for hint in room.game.hints or [])


def _has_a_hint(room: Room, seat: int) -> bool:
    return room.traits.hints and room.duel.turn == seat and _steps_taken(room, seat) < len(STEPS)


@command("hint", AskForHint, _has_a_hint)
def hint(caller: Caller, request: AskForHint) -> Reply:
    if not caller.traits.hints:
        raise Refusal("not_available", _("Hints are only for computer and solo games."))
    # It is worked out before any lock is taken.
    seen = Room.load(caller.code)
    seat, given = caller.seat_in(seen), seen.game.hints or []
    if request.number and request.number <= len(given):
        return Reply(seen, seat)
    rules.require_open(seen.duel)
    if not seen.duel.started:
        raise Refusal("not_started")
    if not _has_a_hint(seen, seat):  # Every step for this guess has been given.
        return Reply(seen, seat)
    new = _work_out(seen, seat)

    def move(room: Room) -> None:
        if len(room.game.hints or []) > len(given):  # Another tab has just asked for it.
            return
        rules.require_open(room.duel)
        if _next_guess_number(room, seat) != new["guess"]:
            raise Refusal("out_of_step", _("The game has moved on. Ask for the hint again."))
        room.mark_changed(hints=[*given, new])

    return make_move(caller, move)


def _work_out(room: Room, seat: int) -> StoredHint:
    duel, lexicon = room.duel, lexicon_of(room.game)
    dealt, common = room.seats[1 - seat].dealt, room.game.secrets == Secrets.COMMON
    moves = duel.sides[seat].moves
    avoid = stopped(duel.word_set)
    position = Position(lexicon, duel.rules, moves, dealt, common, room.has_set_word, avoid)
    advice = advise(position, _steps_taken(room, seat))
    return {**advice, "guess": _next_guess_number(room, seat)}
