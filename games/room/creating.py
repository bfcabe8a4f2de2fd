"""Making a game."""

import secrets
from dataclasses import dataclass

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from games.codes import new_code
from games.editions import current_edition
from games.models import Game, Mode, Seat
from games.ops import throttle
from games.rules import Status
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
