"""How one game stands for one player, in a few words that give away no secret, guess or chat."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from accounts.durations import left_in_words
from games.models import Game
from games.room.state import Room
from games.rules import Reason, Status


class Kind(StrEnum):
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    OPEN = "open"
    RESULT = "result"


@dataclass(frozen=True)
class OpenGame:
    game: Game
    title: str
    state: str
    needs_you: bool
    kind: Kind = Kind.OPEN
    # As time has left it, which may not be stored yet.
    status: Status = Status.PLAYING
    your_turn: bool = False
    # When the time for the next step runs out, in a slow game.
    due_at: datetime | None = None
    time_left: str = ""
    # Another person has left something here: a move to make, or a result to see.
    awaits_you: bool = False

    @property
    def is_offer(self) -> bool:
        return self.kind in {Kind.CHALLENGE, Kind.REMATCH}


def describe(room: Room, seat: int) -> OpenGame:
    duel = room.duel
    kind, state, needs_you = _situation(room, seat)
    due_at = (duel.move_by or duel.expires_at) if duel.move_time and not duel.ending else None
    has_company = room.traits.remote and not room.is_empty(1)
    return OpenGame(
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
    )


def _title(room: Room, seat: int) -> str:
    game = room.game
    if game.is_quick_match:
        return f"Quick match with {room.name_of(1 - seat)}"
    if not room.traits.remote:
        return game.title
    return f"Room {game.code}" if room.is_empty(1 - seat) else room.name_of(1 - seat)


def _situation(room: Room, seat: int) -> tuple[Kind, str, bool]:
    duel = room.duel
    if duel.ending:
        return Kind.RESULT, _outcome(room, seat), False
    if room.traits.shared_device or duel.is_puzzle:
        return Kind.OPEN, "Carry on", True
    if room.is_asked(seat):
        if room.game.is_challenge:
            return Kind.CHALLENGE, "New challenge", True
        return Kind.REMATCH, "Rematch offered", True
    if duel.needs_secret(seat):
        return Kind.OPEN, "Choose your word", True
    # Against a clock a player is needed whoever is to move: their own time may start at once.
    is_timed = duel.deadline is not None and not duel.move_time
    if room.is_asked(1 - seat):
        return Kind.OPEN, "Waiting for an answer", False
    if duel.needs_secret(1 - seat):
        is_there = room.names[1 - seat] is not None
        return Kind.OPEN, "They are choosing" if is_there else "Waiting for a friend", is_timed
    state = "Your turn" if duel.turn == seat else "Their turn"
    if duel.clock:
        state += ", clock running"
    return Kind.OPEN, state, duel.turn == seat or is_timed


def _outcome(room: Room, seat: int) -> str:
    duel, ending = room.duel, room.duel.ending
    assert ending is not None
    if duel.status is Status.EXPIRED:
        if duel.started:
            return "Game expired"
        if room.game.asked_by is None:
            return "Invite expired"
        return "Challenge expired" if room.game.is_challenge else "Rematch expired"
    if duel.status is Status.CANCELLED:
        was_asked = room.game.asked_by == seat and duel.needs_secret(1 - seat)
        is_there = room.names[1 - seat] is not None
        return (
            "Declined"
            if was_asked and is_there and duel.sides[1 - seat].called_off
            else "Called off"
        )
    if ending.reason is Reason.DRAW:
        return "A draw"
    outcome = "You won" if ending.winner == seat else "You lost"
    return f"{outcome} on time" if ending.reason is Reason.TIME else outcome
