"""A player's games in progress, as the home page lists them."""

import math
from dataclasses import dataclass, field

from django.db.models import Exists, F, Q
from django.utils import timezone

from accounts.models import Player
from games.models import OPEN_STATUSES, Game, Guess
from games.modes import modes_where
from games.room.access import seat_held_by
from games.room.state import FORMER_PLAYER, Room

MOST_LISTED = 30


@dataclass(frozen=True)
class OpenGame:
    game: Game
    title: str
    state: str
    needs_you: bool


@dataclass(frozen=True)
class Activity:
    # The most pressing first.
    open_games: list[OpenGame] = field(default_factory=list)
    # They have made a guess in a game other than a lesson.
    has_played: bool = False

    @property
    def next_up(self) -> OpenGame | None:
        return next((entry for entry in self.open_games if entry.needs_you), None)

    @property
    def others(self) -> list[OpenGame]:
        return self.open_games[1:] if self.next_up else self.open_games

    @property
    def others_needing_you(self) -> int:
        return sum(entry.needs_you for entry in self.others)


def activity_of(player: Player) -> Activity:
    # An app that starts its own games, as the daily does, has its own card for them.
    modes = modes_where(lambda traits: traits.on_request)
    unexpired = Q(expires_at__isnull=True) | Q(expires_at__gt=timezone.now())
    guesses = Guess.objects.filter(
        seat__player=player, seat__game__mode__in=modes_where(lambda traits: not traits.guided)
    )
    # Games that are not open are read too, so that one query answers both questions.
    games = list(
        Game.objects.filter(seats__player=player)
        .annotate(
            is_listed=Q(unexpired, mode__in=modes, status__in=OPEN_STATUSES),
            has_played=Exists(guesses),
        )
        .order_by("-is_listed", F("deadline_at").asc(nulls_last=True), "-created_at")[:MOST_LISTED]
    )
    rooms = Room.load_many([game for game in games if game.is_listed])
    # Time may have ended one that is still stored as open.
    rooms = sorted((room for room in rooms if room.duel.ending is None), key=_urgency)
    listed = sorted((_describe(room, player) for room in rooms), key=lambda one: not one.needs_you)
    return Activity(listed, has_played=any(game.has_played for game in games))


def open_games(player: Player) -> list[OpenGame]:
    return activity_of(player).open_games


def _urgency(room: Room) -> tuple[float, bool]:
    """The nearest deadline, then a person who is kept waiting, then a computer or an empty seat."""
    due = room.duel.deadline
    return due.timestamp() if due else math.inf, not room.traits.remote or room.is_empty(1)


def _describe(room: Room, player: Player) -> OpenGame:
    game, duel, seat = room.game, room.duel, seat_held_by(room, player.pk) or 0
    if room.traits.shared_device or duel.is_puzzle:
        return OpenGame(game, game.title, "Carry on", needs_you=True)
    rival, is_choosing = room.names[1 - seat], duel.needs_secret(1 - seat)
    if game.is_quick_match:
        title = f"Quick match with {room.name_of(1 - seat)}"
    elif room.traits.remote:
        title = rival or (f"Room {game.code}" if is_choosing else FORMER_PLAYER)
    else:
        title = game.title

    if duel.needs_secret(seat):
        return OpenGame(game, title, "Choose your word", needs_you=True)
    # Against a deadline a player is needed whoever is to move: their own time may start at once.
    is_timed = duel.deadline is not None
    if is_choosing:
        state = "They are choosing" if rival else "Waiting for a friend"
        return OpenGame(game, title, state, needs_you=is_timed)
    my_turn = duel.turn == seat
    state = "Your turn" if my_turn else "Their turn"
    if duel.clock:
        state += ", clock running"
    return OpenGame(game, title, state, needs_you=my_turn or is_timed)
