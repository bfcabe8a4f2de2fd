"""A game as the inbox, an alert and the daily email tell of it, with no secret, guess or chat."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.wording import left_in_words
from games.models import Game
from games.offer import labelled
from games.room.state import Room
from games.rules import Reason, Status


class Kind(StrEnum):
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    OPEN = "open"
    RESULT = "result"


@dataclass(frozen=True)
class Entry:
    game: Game
    title: str
    state: str
    needs_you: bool
    kind: Kind
    # As time has left it, which may not be stored yet.
    status: Status
    your_turn: bool
    # When the time for the next step runs out, in a slow game.
    due_at: datetime | None
    time_left: str
    # Another person has left something here: a move to make, or a result to see.
    awaits_you: bool
    has_guessed: bool

    @property
    def is_offer(self) -> bool:
        return self.kind in {Kind.CHALLENGE, Kind.REMATCH}


def describe(room: Room, seat: int) -> Entry:
    duel = room.duel
    kind, state, needs_you = _situation(room, seat)
    due_at = (duel.move_by or duel.expires_at) if duel.move_time and not duel.ending else None
    has_company = room.traits.remote and not room.is_empty(1)
    return Entry(
        room.game,
        _title(room, seat),
        state,
        needs_you,
        kind,
        duel.status,
        your_turn=duel.turn == seat,
        due_at=due_at,
        time_left=left_in_words(due_at - room.now) if due_at else "",
        awaits_you=kind is Kind.RESULT or (needs_you and has_company),
        has_guessed=bool(duel.sides[seat].moves),
    )


def _title(room: Room, seat: int) -> str:
    return labelled(_name(room, seat), room.game.word_set)


def _name(room: Room, seat: int) -> str:
    game = room.game
    if game.is_quick_match:
        title = _("Slow game with %(name)s") if game.days else _("Quick match with %(name)s")
        return title % {"name": room.name_of(1 - seat)}
    if not room.traits.remote:
        return game.title
    if room.is_empty(1 - seat):
        return _("Room %(code)s") % {"code": game.code}
    return room.name_of(1 - seat)


def _situation(room: Room, seat: int) -> tuple[Kind, str, bool]:
    duel = room.duel
    if duel.ending:
        return Kind.RESULT, _outcome(room, seat), False
    if room.traits.shared_device or duel.is_puzzle:
        return Kind.OPEN, _("Carry on"), True
    if room.is_asked(seat):
        if room.game.is_challenge:
            return Kind.CHALLENGE, _("New challenge"), True
        return Kind.REMATCH, _("Rematch offered"), True
    if duel.needs_secret(seat):
        return Kind.OPEN, _("Choose your word"), True
    # Against a clock a player is needed whoever is to move: their own time may start at once.
    is_timed = duel.deadline is not None and not duel.move_time
    if room.is_asked(1 - seat):
        return Kind.OPEN, _("Waiting for an answer"), False
    if duel.needs_secret(1 - seat):
        is_there = room.names[1 - seat] is not None
        return (
            Kind.OPEN,
            _("They are choosing") if is_there else _("Waiting for a friend"),
            is_timed,
        )
    if duel.turn == seat:
        state = _("Your turn, clock running") if duel.clock else _("Your turn")
    else:
        state = _("Their turn, clock running") if duel.clock else _("Their turn")
    return Kind.OPEN, state, duel.turn == seat or is_timed


def _outcome(room: Room, seat: int) -> str:
    duel, ending = room.duel, room.duel.ending
    assert ending is not None
    if duel.status is Status.EXPIRED:
        if duel.started or room.game.is_quick_match:
            return _("Game expired")
        if room.game.asked_by is None:
            return _("Invite expired")
        return _("Challenge expired") if room.game.is_challenge else _("Rematch expired")
    if duel.status is Status.CANCELLED:
        was_asked = room.game.asked_by == seat and duel.needs_secret(1 - seat)
        is_there = room.names[1 - seat] is not None
        return (
            pgettext("a challenge or rematch", "Declined")
            if was_asked and is_there and duel.sides[1 - seat].called_off
            else pgettext("a game", "Called off")
        )
    if ending.reason is Reason.DRAW:
        return _("A draw")
    if ending.reason is Reason.TIME:
        # Translators: because a clock ran out.
        return _("You won on time") if ending.winner == seat else _("You lost on time")
    return _("You won") if ending.winner == seat else _("You lost")
