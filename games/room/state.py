"""A game with its seats and guesses: loaded as a `Duel`, changed by the rules, written back."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Self

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import deadlines
from games.clock import GRACE, Clock
from games.live import downtime
from games.models import Game, Seat
from games.refusals import Refusal
from games.room import friends, sql
from games.rules import CalledOff, Duel, Ending, Reason, Side, Status, secret_shown
from solver.clues import Move
from solver.lexicon import spelling_of
from solver.rulesets import RULE_SETS

MILLISECOND = timedelta(milliseconds=1)


class Room:
    def __init__(self, rows: sql.Rows, received_at: datetime | None = None) -> None:
        self.game, self.seats, self.names = rows.game, rows.seats, rows.names
        self.traits = self.game.traits
        self.attendance, self.now = rows.attendance, rows.attendance.now
        # When the server received the command that this room was loaded for.
        self.received_at = received_at or self.now
        # As the database has it, with any time given back. `duel` is what a command replaces.
        self.stored = self.duel = _duel_of(self.game, self.seats, rows.moves)
        # The seat whose command this is, and which will get the new view as its reply.
        self.acting_seat: int | None = None
        self._other_changes: dict[str, object] | None = None
        self._apply_the_time()

    @classmethod
    def load(cls, code: str, received_at: datetime | None = None) -> Self:
        if rows := sql.read([code]).get(code):
            return cls(rows, received_at)
        raise Refusal("not_found")

    @classmethod
    def load_all(cls, codes: Collection[str]) -> dict[str, Self]:
        return {code: cls(rows) for code, rows in sql.read(codes).items()}

    @classmethod
    def load_many(cls, games: Sequence[Game]) -> list[Self]:
        """For a list to show. A room's guesses may be newer than its version."""
        return [cls(rows) for rows in sql.read_many(games)]

    def _apply_the_time(self) -> None:
        """On every access, so that no ending waits for a scheduler."""
        duel, arrived = self.duel, [self.arrived_at(seat) is not None for seat in (0, 1)]
        if duel.deadline and (allowed_for := self.game.downtime) is not None:
            # It follows from what is stored, and so needs no save.
            self.stored = duel = deadlines.give_back(duel, self._time_lost(duel) - allowed_for)
        if not self.has_expired:
            duel = deadlines.start_clock_if_ready(duel, arrived, self.now, settings.ROOM_LIFETIME)
        is_close = duel.deadline and deadlines.may_be_held_open(duel, self.received_at)
        if not (is_close and self._may_be_saved(duel)):
            duel = deadlines.end_if_due(duel, arrived, self.received_at)
        self.duel = duel

    def _time_lost(self, duel: Duel) -> timedelta:
        """The site's downtime, and what their own server has cost whoever the deadline is for."""
        awaited = [duel.turn] if duel.turn is not None and not duel.begin_by else [0, 1]
        own = timedelta(0) if self.game.days else max(map(self.attendance.time_lost, awaited))
        return self.attendance.downtime + own

    @property
    def is_clock_held(self) -> bool:
        """Whether the player to move has been cut off by their server."""
        return self.duel.turn is not None and self.attendance.is_kept_out(self.duel.turn)

    def _may_be_saved(self, duel: Duel) -> bool:
        assert duel.deadline
        return downtime.may_hold_a_command(self.game.code, duel.deadline + GRACE, self.now)

    @property
    def outline(self) -> sql.Outline:
        game, seats = self.game, self.seats
        return sql.Outline(
            game.code,
            game.mode,
            game.version,
            game.status == Status.PLAYING,
            game.deadline_at is not None and not game.days,
            [seat.pk for seat in seats],
            [seat.player_id for seat in seats],
            [seat.arrived_at is not None for seat in seats],
            self.attendance,
        )

    @property
    def has_expired(self) -> bool:
        """Whether the room's time is up, even if its game was finished in time."""
        return self.duel.expires_at is not None and self.duel.expires_at <= self.now

    @property
    def has_unsaved_changes(self) -> bool:
        return self.duel is not self.stored or self._other_changes is not None

    @property
    def claimable_at(self) -> datetime | None:
        """When the player to move can be made to forfeit, if nothing changes."""
        seat = self.duel.turn
        if seat is None or not self.traits.remote or self.duel.time_control or self.duel.move_time:
            return None
        return self.attendance.claimable_at(seat, self.duel.turn_started_at, self.arrived_at(seat))

    def arrived_at(self, seat: int) -> datetime | None:
        """When a player saw the game begin. One who has guessed has, whatever their tab said."""
        has_guessed = bool(self.duel.sides[seat].moves)
        return self.seats[seat].arrived_at or (self.duel.turn_started_at if has_guessed else None)

    def cancellable_at(self, seat: int) -> datetime | None:
        """When `seat` can call off a game that the opponent has not seen begin.

        The wait is that of a claim, but runs from their own arrival, whoever is to move.
        """
        if self.duel.turn is None or not self.traits.remote or self.arrived_at(1 - seat):
            return None
        if self.duel.begin_by or self.duel.move_by:  # Its own deadline will end the wait.
            return None
        waiting_since = self.arrived_at(seat)
        return self.attendance.claimable_at(1 - seat, waiting_since, waiting_since)

    @property
    def is_spent_as_a_rematch(self) -> bool:
        """A rematch can be asked for again if it came to nothing or, on one device, is over."""
        duel = self.duel
        was_played = self.traits.remote and duel.started and duel.status is not Status.CANCELLED
        return duel.ending is not None and not was_played

    def load_rematch(self) -> "Room | None":
        """The rematch that was asked for, as it is now, unless it is spent or deleted."""
        if self.game.rematch_code:
            with suppress(Refusal):
                rematch = Room.load(self.game.rematch_code)
                return None if rematch.is_spent_as_a_rematch else rematch
        return None

    def is_asked(self, seat: int) -> bool:
        """Whether this is a challenge or a rematch that the seat has yet to answer."""
        is_open = self.duel.ending is None and self.duel.needs_secret(seat)
        return is_open and self.game.asked_by == 1 - seat

    @property
    def is_unaccepted_challenge(self) -> bool:
        return self.game.is_challenge and self.duel.needs_secret(1)

    @cached_property
    def is_with_barred_stranger(self) -> bool:
        """Whether it is from before strangers were switched off, and could not be made now."""
        if settings.STRANGERS:
            return False
        first, second = self.seats
        if self.game.asked_by is None or self.game.strangers:
            return self.game.strangers
        if not (first.player_id and second.player_id):  # Deserted.
            return False
        is_a_clubs = bool(first.known_as)
        return friends.are_kept_apart(first.player_id, second.player_id, by_nickname=is_a_clubs)

    @property
    def is_barred_offer(self) -> bool:
        """Such a stranger's challenge or rematch, which has yet to be answered."""
        return (self.is_asked(0) or self.is_asked(1)) and self.is_with_barred_stranger

    @property
    def chat(self) -> str:
        """How much its players may say: "on", "phrases" or "off"."""
        return settings.CHAT if self.traits.chat and not self.is_with_barred_stranger else "off"

    def is_empty(self, seat: int) -> bool:
        """Whether nobody has ever sat in this seat."""
        row = self.seats[seat]
        is_open_to_all = self.traits.joinable and self.game.asked_by is None
        return is_open_to_all and seat == 1 and row.player_id is None and not row.secret

    def name_of(self, seat: int) -> str:
        """In the reader's language, so not for storing or for sending to someone else."""
        if self.traits.shared_device:
            return _("Player %(number)s") % {"number": seat + 1}
        if name := self.names[seat]:
            return name
        # Translators: "Former player" is someone who has deleted their account.
        return _("Former player") if self.traits.remote else pgettext("opponent's name", "Computer")

    def seat_shown_to(self, holder: int) -> int:
        """The seat that a holder plays: on a shared device, whoever is to act, or else won."""
        if not self.traits.shared_device:
            return holder
        duel = self.duel
        if duel.ending:
            return duel.ending.winner or 0
        return int(not duel.needs_secret(0)) if duel.turn is None else duel.turn

    def loser_played_by(self, seat: int) -> int | None:
        """The seat that lost without finding the word, if it is this one or shares its device."""
        ending = self.duel.ending
        if ending is None or ending.winner is None or self.duel.is_puzzle:
            return None
        loser = 1 - ending.winner
        is_theirs = loser == seat or self.traits.shared_device
        return loser if is_theirs and not self.duel.has_solved(loser) else None

    def secret_shown(self, seat: int, viewer: int) -> str | None:
        return secret_shown(self.duel, seat, viewer, shared_device=self.traits.shared_device)

    def spelling(self, seat: int) -> str:
        """The seat's secret as it is properly written. It is for one that may be shown."""
        secret = self.duel.sides[seat].secret
        return self.seats[seat].spelling or spelling_of(secret, self.duel.word_set)

    @property
    def has_set_word(self) -> bool:
        """Whether a race's host or a quiz's setter chose it, so that it may be in no dictionary."""
        return bool(self.game.race_code) and not self.seats[1].dealt

    @property
    def dealt_words(self) -> list[str]:
        """The revealed secrets that the site drew. The guided game's is part of its script."""
        if not self.duel.is_revealed or self.traits.guided:
            return []
        return [seat.secret for seat in self.seats if seat.dealt]

    def seat_player(self, seat: int, player_id: int) -> None:
        """The game's row must be locked."""
        row = self.seats[seat]
        sql.update(row, {"player_id": player_id})
        self.names[seat] = row.name

    def mark_changed(self, **game_fields: object) -> None:
        """Note a change that players can see and that is not a move."""
        self._other_changes = (self._other_changes or {}) | game_fields

    def save(self) -> None:
        """Write what changed and raise the version. Only `changes.py` may call it, under the lock.

        Sockets are sent a change only if the version rises.
        """
        duel, before = self.duel, self.stored
        for seat, side, was in zip(self.seats, duel.sides, before.sides, strict=True):
            columns = _seat_columns(duel, seat.index)
            if any(getattr(seat, name) != value for name, value in columns.items()):
                sql.update(seat, columns)
            for made in range(len(was.moves), len(side.moves)):
                sql.add_guess(seat, made + 1, side.moves[made], self.now)

        fields = (self._other_changes or {}) | _game_columns(duel)
        if duel.expires_at != before.expires_at:
            fields["expires_at"] = duel.expires_at
        if duel.sealed != before.sealed:
            fields["sealed"] = duel.sealed
        if duel.deadline != self.game.deadline_at:
            fields["deadline_at"] = duel.deadline
        if duel.deadline:
            fields["downtime"] = self._time_lost(duel)
        sql.update(self.game, fields | {"version": self.game.version + 1})
        self.stored, self._other_changes = duel, None


def _duel_of(game: Game, seats: Sequence[Seat], moves: Sequence[Sequence[Move]]) -> Duel:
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
        must_finish=game.traits.quizzed,
        word_set=game.word_set,
    )
    if not game.time_left:
        return duel
    left = (game.time_left[0] * MILLISECOND, game.time_left[1] * MILLISECOND)
    increment = timedelta(seconds=game.clock_increment)
    return replace(duel, clock=Clock(left, increment, duel.turn, game.deadline_at))


def _side_of(seat: Seat, moves: Sequence[Move]) -> Side:
    called_off = CalledOff(seat.called_off) if seat.called_off else None
    return Side(seat.secret, tuple(moves), seat.takes_turns, called_off)


def _seat_columns(duel: Duel, seat: int) -> dict[str, object]:
    side = duel.sides[seat]
    called_off = side.called_off.value if side.called_off else ""
    return {"secret": side.secret, "score": duel.score(seat), "called_off": called_off}


def _game_columns(duel: Duel) -> dict[str, object]:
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
