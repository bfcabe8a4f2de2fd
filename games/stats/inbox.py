"""A player's inbox: their games in progress, unseen results and groups, in order of urgency."""

import math
from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from accounts.signals import gather
from common.wording import left_in_words
from games.models import OPEN_STATUSES, Game
from games.modes import modes_where
from games.room import results
from games.room.access import seat_held_by
from games.room.state import Room
from games.signals import inbox_requested
from games.stats.entries import Entry, Kind, describe
from solver.word_sets import WordSet

MOST_LISTED = 500
# On the home page. Another page has them all.
QUIZZES_SHOWN = 5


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
    entries: list[Entry] = field(default_factory=list)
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
    def awaiting(self) -> list[Entry]:
        """What the app's icon counts."""
        return [entry for entry in self.entries if entry.awaits_you]

    @property
    def next_up(self) -> Entry | None:
        return next(filter(_wants_attention, self.entries), None)

    @property
    def others(self) -> list[Entry]:
        return self.entries[1:] if self.next_up else self.entries

    @property
    def others_needing_you(self) -> int:
        return sum(map(_wants_attention, self.others))

    @property
    def results(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind is Kind.RESULT]


def _wants_attention(entry: Entry) -> bool:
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


def _urgency(room: Room, entry: Entry) -> tuple[int, float]:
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
