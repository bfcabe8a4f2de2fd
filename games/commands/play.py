"""The commands of a game, from locking a word to its end."""

from dataclasses import replace
from typing import Annotated, Literal

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from games import rules
from games.commands.registry import Command, command
from games.editions import Common, Guessable, lexicon_of
from games.models import Secrets
from games.refusals import Refusal
from games.room.access import Caller, require_account, require_vacancy, seat_held_by
from games.room.changes import Reply, make_move
from games.room.state import Room
from games.room.visits import Visit, attend, note_arrival
from games.rules import Duel, Status
from solver.computer import next_guess
from solver.lexicon import Tier

COMPUTER_SEAT = 1


class Lock(Command, frozen=True):
    word: str
    # Pass & Play only: the seat meant, which tells a retry from the next player's own move.
    seat: Literal[0, 1] | None = None
    ask_if_rare: bool = False
    # From an invite's page: the options that it showed, which the host may since have changed.
    terms: str | None = None


class Guess(Command, frozen=True):
    word: str
    number: Annotated[int, msgspec.Meta(ge=1)]
    seat: Literal[0, 1] | None = None


def _may_lock(room: Room, seat: int) -> bool:
    is_due = room.duel.status is Status.CHOOSING and room.duel.needs_secret(seat)
    return is_due and not room.is_barred_offer


@command("lock", Lock, _may_lock)
def lock(caller: Caller, request: Lock) -> Reply:
    def move(room: Room) -> None:
        holder = _take_seat(room, caller) if caller.seat is None else caller.seat_in(room)
        if room.is_barred_offer:
            raise Refusal("not_available", _("This site no longer has games with strangers."))
        if request.terms not in {None, room.game.terms}:
            raise Refusal(
                "out_of_step", _("The options have changed. Have a look, then enter a word.")
            )
        if not room.traits.shared_device or _is_due_to_lock(room, holder, request.seat):
            room.duel = _after_lock(room, holder, request)
        if caller.seat is None:
            attend([Visit(room.outline, holder)])
        note_arrival(room, holder)

    return make_move(caller, move)


def _after_lock(room: Room, seat: int, request: Lock) -> Duel:
    lexicon, guessable = lexicon_of(room.game), Guessable(room.game)
    common = Common(room.game) if room.game.secrets == Secrets.COMMON else None
    duel = rules.lock(room.duel, seat, request.word, lexicon, room.now, guessable, common)
    # The computer knows every word, so only a person needs the thought.
    asks = request.ask_if_rare and duel is not room.duel and not room.traits.has_levels
    if asks and lexicon.tier_of(duel.sides[seat].secret) is Tier.RARE:
        raise Refusal("rare_word")
    if room.game.rated and duel.expires_at and duel.started and not room.duel.started:
        # Or whoever joined an old room could escape a loss by waiting for it to expire.
        return replace(duel, expires_at=room.now + settings.ROOM_LIFETIME)
    return duel


def _is_due_to_lock(room: Room, due: int, meant: int | None) -> bool:
    """A shared device's answer must not depend on the word, or it would confirm a secret."""
    rules.require_open(room.duel)
    if meant is not None and not room.duel.needs_secret(meant):
        return False
    if room.duel.started:
        raise Refusal("already_locked")
    if meant not in {None, due}:
        raise Refusal("not_your_turn")
    return True


def _take_seat(room: Room, caller: Caller) -> int:
    # The same visitor's earlier try may have been seated while this one waited for the lock.
    if (seat := seat_held_by(room, caller.player_id)) is not None:
        return seat
    require_vacancy(room)
    room.seat_player(1, caller.player_id)
    if room.game.rated:
        require_account(room.seats[1].player)
    return 1


@command("guess", Guess, lambda room, seat: room.duel.turn == seat)
def guess(caller: Caller, request: Guess) -> Reply:
    # The computer thinks before any lock is taken.
    seen = Room.load(caller.code) if caller.traits.has_levels else None
    thought = _think(seen, _after_guess(seen, caller, request)) if seen else None

    def move(room: Room) -> None:
        room.duel = duel = _after_guess(room, caller, request)
        if duel.turn == COMPUTER_SEAT and (answer := thought or _scripted(room)):
            dictionary = Guessable(room.game)
            room.duel = rules.guess(
                duel, COMPUTER_SEAT, answer, request.number, dictionary, room.now
            )

    return make_move(caller, move)


def _after_guess(room: Room, caller: Caller, request: Guess) -> Duel:
    seat = caller.seat_in(room)
    if room.traits.shared_device:
        if request.seat is not None:
            seat = request.seat
        elif room.duel.has_guessed(1 - seat, request.word, request.number):
            return room.duel
    dictionary = Guessable(room.game, room.duel.sides[1 - seat].secret)
    return rules.guess(
        room.duel, seat, request.word, request.number, dictionary, room.now, room.received_at
    )


def _think(room: Room, duel: Duel) -> str | None:
    """The computer's next move, if it is the computer's turn in `duel`."""
    if duel.turn != COMPUTER_SEAT:
        return None
    game, history = room.game, duel.sides[COMPUTER_SEAT].moves
    lexicon = lexicon_of(game)
    return next_guess(lexicon, duel.rules, game.level, history, game.seed, par=game.par)


def _scripted(room: Room) -> str | None:
    """The computer's next move, where its moves are fixed."""
    script = room.seats[COMPUTER_SEAT].script.split()
    return script[len(room.duel.sides[COMPUTER_SEAT].moves)] if script else None


def _may_cancel(room: Room, seat: int) -> bool:
    return rules.may_cancel(room.duel, room.now, room.cancellable_at(seat))


@command("cancel", Command, _may_cancel)
def cancel(caller: Caller, request: Command) -> Reply:
    def move(room: Room) -> None:
        seat = caller.seat_in(room)
        room.duel = rules.cancel(room.duel, room.now, room.cancellable_at(seat), by=seat)

    return make_move(caller, move)


@command("leave", Command, lambda room, seat: room.duel.status is Status.PLAYING)
def leave(caller: Caller, request: Command) -> Reply:
    def move(room: Room) -> None:
        seat = caller.seat_in(room)
        # A shared device shows the winner once the game is over, so a retry finds the other seat.
        if not (room.traits.shared_device and room.duel.forfeited(1 - seat)):
            room.duel = rules.leave(room.duel, seat, room.now)

    return make_move(caller, move)


def _may_claim(room: Room, seat: int) -> bool:
    return rules.may_claim(room.duel, seat, room.claimable_at, room.now)


@command("claim", Command, _may_claim)
def claim(caller: Caller, request: Command) -> Reply:
    def move(room: Room) -> None:
        room.duel = rules.claim(room.duel, caller.seat_in(room), room.claimable_at, room.now)

    return make_move(caller, move)
