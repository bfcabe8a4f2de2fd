"""Turns and endings. Pure: each rule takes a duel and returns the next one, or refuses.

A rule that is asked again for what it has already done returns the duel unchanged, which is what
makes a retry safe.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from games.clock import GRACE, Clock, TimeControl
from games.refusals import (
    Refusal,
    ignores_clue,
    not_a_word,
    other_letters,
    refusal_in,
    wrong_length,
)
from solver.clues import Move, RuleSet
from solver.word_sets import CLASSIC, WordSet


class Status(StrEnum):
    CHOOSING = "choosing"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Reason(StrEnum):
    SOLVED = "solved"
    DRAW = "draw"
    OUT_OF_GUESSES = "out_of_guesses"
    LEFT = "left"
    CLAIMED = "claimed"
    SUSPENDED = "suspended"
    TIME = "time"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class CalledOff(StrEnum):
    """How a player came to call a game off."""

    LEFT = "left"
    ABSENT = "absent"


FORFEITS = frozenset({Reason.LEFT, Reason.CLAIMED, Reason.SUSPENDED, Reason.TIME})
_WITHOUT_RESULT = {Reason.CANCELLED: Status.CANCELLED, Reason.EXPIRED: Status.EXPIRED}
# However late the second word is locked, the other player has this long to see the game begin.
LEAST_TIME_TO_APPEAR = timedelta(seconds=10)
# A slow game's room stays open this long after its end, for chat and a rematch.
AFTERWARDS = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Ending:
    reason: Reason
    at: datetime
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Side:
    secret: str = field(default="", repr=False)
    moves: tuple[Move, ...] = ()
    # False for a seat that only holds the word of a solo puzzle.
    guesses: bool = True
    called_off: CalledOff | None = None


@dataclass(frozen=True, slots=True)
class Duel:
    rules: RuleSet
    sides: tuple[Side, Side]
    starter: int
    expires_at: datetime | None = None
    guess_limit: int | None = None
    hard: bool = False
    turn_started_at: datetime | None = None
    ending: Ending | None = None
    # If the starter finds the word, the other seat has a last guess.
    equal_turns: bool = False
    time_control: TimeControl | None = None
    # None until both players have seen the game begin.
    clock: Clock | None = None
    # A game whose clock has not started by then is called off.
    begin_by: datetime | None = None
    # A slow game's time for each move, and when that runs out for the move in hand. A race's board
    # has only `move_by`, which holds for all its moves.
    move_time: timedelta | None = None
    move_by: datetime | None = None
    # Others are still looking for a puzzle's word, so its end shows the word only to a solver.
    sealed: bool = False
    # Its word is shown only to someone who played it out, and not if it expires or is called off.
    must_finish: bool = False
    word_set: WordSet = CLASSIC

    @property
    def started(self) -> bool:
        return not (self.needs_secret(0) or self.needs_secret(1))

    @property
    def is_puzzle(self) -> bool:
        """Whether the second seat only holds the word to find."""
        return not self.sides[1].guesses

    @property
    def is_revealed(self) -> bool:
        """Whether both secrets may be shown: the game began, and is over."""
        if self.must_finish and self.status is not Status.FINISHED:
            return False
        return self.ending is not None and self.started and (not self.sealed or self.has_solved(0))

    @property
    def status(self) -> Status:
        if self.ending:
            return _WITHOUT_RESULT.get(self.ending.reason, Status.FINISHED)
        return Status.PLAYING if self.started else Status.CHOOSING

    @property
    def turn(self) -> int | None:
        """The seat to guess next, while the game is being played."""
        if self.ending or not self.started:
            return None
        seat = (self.starter + len(self.sides[0].moves) + len(self.sides[1].moves)) % 2
        return seat if self.sides[seat].guesses else 1 - seat

    @property
    def last_guess(self) -> int | None:
        """The seat that must find the word with its next guess, because the starter has."""
        return self.turn if self.equal_turns and self.has_solved(self.starter) else None

    @property
    def deadline(self) -> datetime | None:
        return self.clock.deadline if self.clock else self.begin_by or self.move_by

    def has_solved(self, seat: int) -> bool:
        moves = self.sides[seat].moves
        return bool(moves) and moves[-1].word == self.sides[1 - seat].secret

    def needs_secret(self, seat: int) -> bool:
        return self.sides[1 - seat].guesses and not self.sides[seat].secret

    def score(self, seat: int) -> int | None:
        """For a player who found the word, and won or drew."""
        ending = self.ending
        if ending and (ending.winner == seat or ending.reason is Reason.DRAW):
            return len(self.sides[seat].moves) if self.has_solved(seat) else None
        return None

    def forfeited(self, seat: int) -> bool:
        return bool(self.ending and self.ending.reason in FORFEITS and self.ending.winner != seat)

    def fold(self, text: str) -> str:
        return self.word_set.language.fold(text)

    def has_guessed(self, seat: int, word: str, number: int) -> bool:
        moves = self.sides[seat].moves
        return 1 <= number <= len(moves) and moves[number - 1].word == self.fold(word)

    def with_side(self, seat: int, side: Side) -> "Duel":
        return replace(self, sides=(self.sides[0], side) if seat else (side, self.sides[1]))


def secret_shown(duel: Duel, seat: int, viewer: int | None, *, shared_device: bool) -> str | None:
    """The secret of `seat`, if the player in the seat `viewer` may see it."""
    # On a shared device either player may be looking, so neither is shown their own in play.
    is_own = seat == viewer and (duel.ending is not None or not shared_device)
    return (duel.sides[seat].secret or None) if is_own or duel.is_revealed else None


def require_length(word: str, word_set: WordSet) -> None:
    if len(word) != word_set.length:
        raise wrong_length(word_set.length, len(word))


def read_word(text: str, word_set: WordSet, dictionary: Container[str]) -> str:
    word = word_set.language.fold(text)
    require_length(word, word_set)
    if any(letter.isalpha() and letter not in word_set.alphabet for letter in word):
        raise other_letters(word_set.language.code)
    if word not in dictionary:
        raise not_a_word(word_set.language.code)
    return word


def read_secret(
    text: str, word_set: WordSet, dictionary: Container[str], guessable: Container[str]
) -> str:
    if (word := word_set.language.fold(text)) not in dictionary and word in guessable:
        raise refusal_in("guess_only")
    return read_word(text, word_set, dictionary)


def expiry_of(duel: Duel) -> Refusal:
    if duel.must_finish:
        return refusal_in("quiz_closed")
    return refusal_in("slow_room_expired") if duel.move_time else Refusal("expired")


def require_open(duel: Duel) -> None:
    if duel.status is Status.EXPIRED:
        raise expiry_of(duel)
    if duel.status is Status.CANCELLED and duel.started:
        raise refusal_in("word_called_off" if duel.must_finish else "game_called_off")
    if duel.ending:
        raise Refusal("game_over" if duel.status is Status.FINISHED else duel.status.value)


def end(duel: Duel, ending: Ending) -> Duel:
    clock = duel.clock and duel.clock.stopped(ending.at)
    expires_at, closing = duel.expires_at, ending.at + AFTERWARDS
    if duel.move_time:
        expires_at = min(expires_at or closing, closing)
    return replace(
        duel, ending=ending, clock=clock, begin_by=None, move_by=None, expires_at=expires_at
    )


def lock(
    duel: Duel,
    seat: int,
    text: str,
    dictionary: Container[str],
    now: datetime,
    guessable: Container[str] = (),
    common: Container[str] | None = None,
) -> Duel:
    """`common` holds the only secrets allowed, in a game that limits them."""
    require_open(duel)
    side = duel.sides[seat]
    if not duel.needs_secret(seat):
        if side.secret == duel.fold(text):
            return duel
        raise Refusal("already_locked")
    word = duel.fold(text)
    if common is not None and word not in common and (word in dictionary or word in guessable):
        raise Refusal("too_rare")
    secret = read_secret(text, duel.word_set, dictionary, guessable)
    duel = duel.with_side(seat, replace(side, secret=secret))
    if duel.move_time:
        return _next_slow_step(duel, duel.move_time, now)
    if not duel.started:
        return duel
    begin_by = duel.begin_by and max(duel.begin_by, now + LEAST_TIME_TO_APPEAR)
    return replace(duel, turn_started_at=now, begin_by=begin_by)


def _next_slow_step(duel: Duel, allowed: timedelta, now: datetime) -> Duel:
    """The second word is given as long as a guess is, but to be late with it costs nothing."""
    if not duel.started:
        return replace(duel, expires_at=now + allowed)
    return replace(duel, turn_started_at=now, move_by=now + allowed, expires_at=None)


def _has_run_out(duel: Duel, seat: int, moment: datetime) -> bool:
    if duel.clock:
        return duel.clock.has_run_out(seat, moment)
    return duel.move_by is not None and moment >= duel.move_by + GRACE


def guess(
    duel: Duel,
    seat: int,
    text: str,
    number: int,
    dictionary: Container[str],
    now: datetime,
    received_at: datetime | None = None,
) -> Duel:
    """The player's clock stops at `received_at`, if the guess has had to wait since then."""
    if duel.has_guessed(seat, text, number):
        return duel
    require_open(duel)
    if not duel.started:
        raise Refusal("not_started")
    if duel.turn != seat:
        raise Refusal("not_your_turn")
    if _has_run_out(duel, seat, received_at or now):
        raise refusal_in("out_of_time")
    side, secret = duel.sides[seat], duel.sides[1 - seat].secret
    word = read_word(text, duel.word_set, dictionary)
    if any(move.word == word for move in side.moves):
        raise Refusal("already_guessed")
    if number != len(side.moves) + 1:
        raise Refusal("out_of_step")
    if duel.hard and (ignored := duel.rules.ignored_clue(side.moves, word)):
        raise ignores_clue(ignored)

    moves = (*side.moves, Move(word, duel.rules.clue(word, secret)))
    clock = duel.clock and duel.clock.pressed(seat, received_at or now, now)
    duel = duel.with_side(seat, replace(side, moves=moves))
    duel = replace(duel, turn_started_at=now, clock=clock)
    if duel.move_time:
        duel = _next_slow_step(duel, duel.move_time, now)
    ending = _ending_after_guess(duel, seat, now)
    return end(duel, ending) if ending else duel


def _ending_after_guess(duel: Duel, seat: int, now: datetime) -> Ending | None:
    if duel.equal_turns and seat == duel.starter:
        return None
    solvers = [side for side in (0, 1) if duel.has_solved(side)]
    if len(solvers) == 2:
        return Ending(Reason.DRAW, now)
    if solvers:
        return Ending(Reason.SOLVED, now, winner=solvers[0])
    if len(duel.sides[seat].moves) == duel.guess_limit:
        return Ending(Reason.OUT_OF_GUESSES, now)
    return None


def may_cancel(duel: Duel, now: datetime, cancellable_at: datetime | None) -> bool:
    """Freely before the game begins, and from `cancellable_at` if the opponent never came."""
    waited = cancellable_at is not None and cancellable_at <= now
    return duel.ending is None and (waited or not duel.started)


def cancel(
    duel: Duel, now: datetime, cancellable_at: datetime | None = None, by: int | None = None
) -> Duel:
    if duel.status is Status.CANCELLED:
        return duel
    require_open(duel)
    if not may_cancel(duel, now, cancellable_at):
        raise Refusal("already_started")
    return call_off(duel, [] if by is None else [by], CalledOff.LEFT, now)


def call_off(duel: Duel, by: Iterable[int], how: CalledOff, now: datetime) -> Duel:
    for seat in by:
        duel = duel.with_side(seat, replace(duel.sides[seat], called_off=how))
    return void(duel, now)


def void(duel: Duel, now: datetime) -> Duel:
    """End an unfinished game, at any stage, as if it had never been played."""
    return duel if duel.ending else end(duel, Ending(Reason.CANCELLED, now))


def leave(duel: Duel, seat: int, now: datetime, reason: Reason = Reason.LEFT) -> Duel:
    if not duel.started:
        return cancel(duel, now, by=seat)
    if duel.forfeited(seat):
        return duel
    require_open(duel)
    return forfeit(duel, seat, reason, now)


def forfeit(duel: Duel, seat: int, reason: Reason, moment: datetime) -> Duel:
    winner = 1 - seat if duel.sides[1 - seat].guesses else None
    return end(duel, Ending(reason, moment, winner))


def may_claim(duel: Duel, seat: int, claimable_at: datetime | None, now: datetime) -> bool:
    return duel.turn == 1 - seat and claimable_at is not None and claimable_at <= now


def claim(duel: Duel, seat: int, claimable_at: datetime | None, now: datetime) -> Duel:
    if duel.ending and (duel.ending.reason, duel.ending.winner) == (Reason.CLAIMED, seat):
        return duel
    require_open(duel)
    if not may_claim(duel, seat, claimable_at, now):
        raise Refusal("cannot_claim")
    return end(duel, Ending(Reason.CLAIMED, now, winner=seat))


def expire_if_due(duel: Duel, now: datetime) -> Duel:
    if duel.ending or duel.expires_at is None or now < duel.expires_at:
        return duel
    if duel.last_guess is not None:  # Putting off the last guess for good does not save the game.
        return end(duel, Ending(Reason.SOLVED, duel.expires_at, winner=duel.starter))
    return end(duel, Ending(Reason.EXPIRED, duel.expires_at))
