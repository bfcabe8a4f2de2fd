"""The one write path: making a game, and changing one under its lock."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games import broadcast, presence, rows, throttle
from games.codes import new_code
from games.editions import current_edition
from games.models import Game, Mode, Seat
from games.room import Room
from games.rules import Status
from games.view import View, view_for
from solver.lexicon import current_lexicon

PUZZLE_GUESSES = 6


@dataclass(frozen=True)
class Setup:
    mode: str
    rules: str
    level: int | None = None
    hard: bool = False


def random_word() -> str:
    return secrets.choice(current_lexicon().everyday)


def spend_new_game(player_id: int, address: str) -> None:
    throttle.spend("games", player_id)
    throttle.spend("address_games", address)


def create_game(
    setup: Setup, player: Player, opponent: Player | None = None, after: Game | None = None
) -> Game:
    against_computer = setup.mode == Mode.COMPUTER
    starter = 1 - after.starter if after else secrets.randbelow(2)
    now = timezone.now()
    game = Game(
        mode=setup.mode,
        rules=setup.rules,
        level=setup.level if against_computer else None,
        edition_id=current_edition(),
        starter=0 if against_computer else starter,
        status=Status.CHOOSING.value,
        rematch_of=after.code if after else "",
        created_at=now,
        expires_at=now + settings.ROOM_LIFETIME,
    )
    if setup.mode == Mode.SOLO:
        return store_puzzle(game, player, random_word(), hard=setup.hard)
    other = Seat(player=opponent, secret=random_word() if against_computer else "")
    return store_game(game, Seat(player=player), other)


def store_puzzle(game: Game, player: Player, word: str, *, hard: bool) -> Game:
    """Save a game in which the other seat only holds the word, so that it begins at once."""
    game.status, game.turn_started_at = Status.PLAYING.value, game.created_at
    game.starter, game.guess_limit, game.hard = 0, PUZZLE_GUESSES, hard
    return store_game(game, Seat(player=player), Seat(secret=word, takes_turns=False))


@transaction.atomic
def store_game(game: Game, *seats: Seat) -> Game:
    """Save a new game under an unused code, with its two seats."""
    game.seed = secrets.randbits(63)
    while game.pk is None:
        game.code = new_code()
        try:
            with transaction.atomic():
                game.save()
        except IntegrityError:
            if not Game.objects.filter(code=game.code).exists():
                raise
    for index, seat in enumerate(seats):
        seat.game, seat.index = game, index
    Seat.objects.bulk_create(seats)
    return game


@contextmanager
def changing(code: str) -> Iterator[Room]:
    """Lock a room for the block, then save what it changed and tell the sockets on commit."""
    with transaction.atomic():
        room = Room.load(code, lock=True)
        yield room
        if room.has_unsaved_changes:
            room.save()
            transaction.on_commit(lambda: broadcast.publish(room), robust=True)


def lock_games_of(holders: QuerySet[Any]) -> None:
    """Lock the game of each seat or attempt, in id order so that two callers cannot deadlock."""
    games = Game.objects.select_for_update().filter(pk__in=holders.values("game"))
    list(games.order_by("pk").values_list("pk"))


def settle(room: Room) -> Room:
    """Store the expiry of a room that was found past its time by a plain read."""
    if not room.has_unsaved_changes:
        return room
    with changing(room.game.code) as settled:
        return settled


def attend(room: Room, seat: int, *, hidden: bool = False) -> None:
    """Note that a player is here. A tab in the background has not seen the game begin."""
    if not room.is_online:
        return
    presence.mark_seen([(room.game.code, seat)], room.now)
    row = room.seats[seat]
    if row.arrived_at is None and room.duel.status is Status.PLAYING and not hidden:
        row.arrived_at = room.now
        rows.mark_arrived(row.pk, room.now)


def look(room: Room, holder: int, *, hidden: bool = False) -> View:
    """The view for a seated player who has just asked for it."""
    room = settle(room)
    attend(room, holder, hidden=hidden)
    view = view_for(room, room.seat_shown_to(holder))
    if room.is_online:
        broadcast.catch_up(room)
    return view
