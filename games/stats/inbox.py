"""A player's inbox: their games in progress, the results that they have not seen, and their groups.

Each is described in a few words that give away no secret, guess or chat.
"""

import math
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from accounts.signals import gather
from common.wording import left_in_words
from games.models import OPEN_STATUSES, Game
from games.modes import modes_where
from games.offer import labelled
from games.room import results
from games.room.access import seat_held_by
from games.room.state import Room
from games.rules import Reason, Status
from games.signals import inbox_requested
from solver.word_sets import WordSet

MOST_LISTED = 500
# On the home page. Another page has them all.
QUIZZES_SHOWN = 5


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
    has_guessed: bool = False

    @property
    def is_offer(self) -> bool:
        return self.kind in {Kind.CHALLENGE, Kind.REMATCH}


@dataclass(frozen=True)
class LeftOpen:
    """A slow game that the player has left open for a stranger, and that nobody has taken yet."""

    rules: str
    word_set: WordSet
    days: int
    lapses_at: datetime


@dataclass(frozen=True)
class ListedClub:
    code: str
    name: str
    has_a_race: bool


@dataclass(frozen=True)
class ListedRace:
    code: str
    rules: str
    # It is lately begun, so its players may still be there.
    is_on: bool


@dataclass(frozen=True)
class ListedQuiz:
    code: str
    title: str
    setter: str
    is_yours: bool
    joined: bool
    words: int
    # That the player can still play.
    words_left: int
    new_results: int
    set_at: datetime
    closes_at: datetime
    closed: bool

    @property
    def is_pressing(self) -> bool:
        return bool(self.words_left or self.new_results)

    @property
    def time_left(self) -> str:
        return left_in_words(self.closes_at - timezone.now())


@dataclass(frozen=True)
class Inbox:
    # The most pressing first.
    entries: list[OpenGame] = field(default_factory=list)
    left_open: list[LeftOpen] = field(default_factory=list)
    # The most pressing first.
    quizzes: list[ListedQuiz] = field(default_factory=list)
    races: list[ListedRace] = field(default_factory=list)
    clubs: list[ListedClub] = field(default_factory=list)
    has_lists: bool = False
    # They came by the link of a quiz or a race that is still open, and are offered no strangers.
    sheltered: bool = False

    @property
    def has_games(self) -> bool:
        return bool(self.entries or self.left_open or self.race_on or self.pressing_quizzes)

    @property
    def race_on(self) -> ListedRace | None:
        return next((race for race in self.races if race.is_on), None)

    @property
    def pressing_quizzes(self) -> list[ListedQuiz]:
        return [quiz for quiz in self.quizzes if quiz.is_pressing]

    @property
    def quiz_up(self) -> ListedQuiz | None:
        """The one that the home page leads with. A race cannot wait, so it goes first."""
        return None if self.race_on else next(iter(self.pressing_quizzes), None)

    @property
    def other_quizzes(self) -> list[ListedQuiz]:
        return self.quizzes[bool(self.quiz_up) : QUIZZES_SHOWN]

    @property
    def has_more_quizzes(self) -> bool:
        return len(self.quizzes) > QUIZZES_SHOWN

    @property
    def other_races(self) -> list[ListedRace]:
        return [race for race in self.races if race != self.race_on]

    @property
    def awaiting(self) -> list[OpenGame]:
        """What the app's icon counts."""
        return [entry for entry in self.entries if entry.awaits_you]

    @property
    def next_up(self) -> OpenGame | None:
        return next(filter(_wants_attention, self.entries), None)

    @property
    def others(self) -> list[OpenGame]:
        return self.entries[1:] if self.next_up else self.entries

    @property
    def others_needing_you(self) -> int:
        return sum(map(_wants_attention, self.others))

    @property
    def results(self) -> list[OpenGame]:
        return [entry for entry in self.entries if entry.kind is Kind.RESULT]


def _wants_attention(entry: OpenGame) -> bool:
    return entry.needs_you or entry.awaits_you


def topic_of(player_id: int) -> str:
    return f"inbox.{player_id}"


def inbox_of(player: Player) -> Inbox:
    # An app that starts its own games, as the daily does, has its own card for them.
    is_open = Q(mode__in=modes_where(lambda traits: traits.on_request), status__in=OPEN_STATUSES)
    games = Game.objects.filter(is_open | Q(seats__unseen=True), seats__player=player).order_by(
        "seats__unseen", F("deadline_at").asc(nulls_last=True), "-created_at"
    )
    listed = []
    for room in Room.load_many(list(games[:MOST_LISTED])):
        seat = seat_held_by(room, player.pk) or 0
        if room.duel.ending is None or results.is_unseen(room, seat):
            entry = describe(room, seat)
            listed.append((_urgency(room, entry), entry))
    listed.sort(key=lambda pair: pair[0])
    return Inbox(
        [entry for urgency, entry in listed], **gather(inbox_requested, player_id=player.pk)
    )


def _urgency(room: Room, entry: OpenGame) -> tuple[int, float]:
    """People who are kept waiting, by deadline; results; a computer or an empty seat; the rest."""
    duel = room.duel
    if duel.ending:
        return 1, -duel.ending.at.timestamp()
    if entry.needs_you and not entry.awaits_you:
        return 2, math.inf
    due = duel.deadline or duel.expires_at
    if duel.started and not duel.deadline:  # A claim may come long before the room expires.
        due = room.now + settings.CLAIM_AFTER_IDLE
    return 0 if entry.needs_you else 3, due.timestamp() if due else math.inf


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
