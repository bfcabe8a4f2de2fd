"""One player's side of a finished game, as achievements see it, and which sides count at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from daily.models import Attempt
from games.models import Game
from games.modes import Mode
from games.room.state import Room
from games.rules import FORFEITS, Status
from solver.deduction import proven_letters
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import DEFAULT_LENGTH

LOADED_AT_ONCE = 200


@dataclass(frozen=True)
class Play:
    room: Room
    seat: int
    # The date of a daily that was finished while it counted.
    day: date | None

    @property
    def game(self) -> Game:
        return self.room.game

    @property
    def player_id(self) -> int:
        player_id = self.room.seats[self.seat].player_id
        assert player_id is not None
        return player_id

    @property
    def ended_at(self) -> datetime:
        assert self.game.ended_at
        return self.game.ended_at

    @property
    def has_counts(self) -> bool:
        return self.game.rules == COUNTS.name

    @property
    def has_colours(self) -> bool:
        return self.game.rules == COLOURS.name

    @property
    def is_too_easy(self) -> bool:
        """Zeros, proofs and lucky finds are no feats with a short word, or one that a host set."""
        return self.game.length < DEFAULT_LENGTH or self.room.has_set_word

    @property
    def found(self) -> str | None:
        """The word, if they found it."""
        duel = self.room.duel
        return duel.sides[1 - self.seat].secret if duel.has_solved(self.seat) else None

    @property
    def won(self) -> bool:
        return self.game.winner == self.seat

    @property
    def opponent_id(self) -> int | None:
        return self.room.seats[1 - self.seat].player_id

    @property
    def clues(self) -> list[int]:
        """Empty unless they are counts."""
        return self._counts_of(self.seat)

    @property
    def opponent_was_close(self) -> bool:
        """Whether their last count was of every letter, or of all but one."""
        return max(self._counts_of(1 - self.seat)[-1:], default=0) >= self.game.length - 1

    @property
    def proved_the_word(self) -> bool:
        """Whether the clues had proven every letter of it before they found it."""
        if not (self.has_counts and self.found):
            return False
        before = self.room.duel.sides[self.seat].moves[:-1]
        return sum(proven_letters(before, self.game.word_set.alphabet).values()) == len(self.found)

    def found_within(self, guesses: int) -> bool:
        """Only of a word that nobody could have told them: not a friend's, nor a past daily's."""
        is_past = self.game.mode == Mode.DAILY and self.day is None
        is_unknown = self.room.seats[1 - self.seat].dealt and not is_past
        made = len(self.room.duel.sides[self.seat].moves)
        return is_unknown and self.found is not None and made <= guesses

    def _counts_of(self, seat: int) -> list[int]:
        return [move.clue for move in self.room.duel.sides[seat].moves] if self.has_counts else []


def counts(room: Room, seat: int) -> bool:
    """Whether this side of a game was played out, and was all its player's own work."""
    game, duel = room.game, room.stored
    if duel.ending is None or duel.status is not Status.FINISHED or not room.seats[seat].player_id:
        return False
    if game.is_assisted or game.branch_of or room.traits.guided or room.traits.shared_device:
        return False
    if room.traits.quizzed:  # Anyone can set themselves a word.
        return False
    # A word that was found stays found, if the opponent leaves before their last guess.
    return duel.ending.reason not in FORFEITS or duel.score(seat) is not None


def plays_in(sides: Sequence[tuple[Room, int]]) -> list[Play]:
    """Of those rooms and seats that count. It makes a query only if one of them is a daily."""
    counted = [(room, seat) for room, seat in sides if counts(room, seat)]
    dailies = [room.game.pk for room, _ in counted if room.game.mode == Mode.DAILY]
    found = Attempt.objects.filter(game__in=dailies).select_related("challenge")
    attempts = {attempt.game_id: attempt for attempt in found}
    plays = []
    for room, seat in counted:
        attempt, ended_at = attempts.get(room.game.pk), room.game.ended_at
        if attempt is None:
            plays.append(Play(room, seat, None))
        elif not attempt.tried_elsewhere:  # With clues from another board, it was a second try.
            is_in_time = ended_at and attempt.counts_at(ended_at)
            plays.append(Play(room, seat, attempt.challenge.date if is_in_time else None))
    return plays


def stored_plays(player_id: int) -> Iterator[Play]:
    """The oldest first."""
    finished = Game.objects.filter(seats__player=player_id, status=Status.FINISHED)
    seats = list(finished.order_by("ended_at", "pk").values_list("code", "seats__index"))
    for start in range(0, len(seats), LOADED_AT_ONCE):
        batch = dict(seats[start : start + LOADED_AT_ONCE])
        rooms = Room.load_all(batch)
        yield from plays_in([(rooms[code], seat) for code, seat in batch.items() if code in rooms])
