"""Solo games that carry on from a position in a finished game, and count toward nothing."""

from django.db import transaction

from accounts.models import Player
from games.models import Game, Guess
from games.modes import Mode
from games.room.creating import blank_game, store_puzzle
from games.room.state import Room


@transaction.atomic
def branch(room: Room, seat: int, player: Player, kept: int, secret: str | None = None) -> Game:
    """Begin with the seat's first `kept` guesses. Another `secret` must fit their clues."""
    source, holder = room.game, room.seats[1 - seat]
    game = blank_game(Mode.SOLO, source.rules, source.edition_id, room.now)
    game.branch_of, game.branch_at, game.secrets = source.code, kept, source.secrets
    store_puzzle(
        game,
        player,
        secret or holder.secret,
        hard=source.hard,
        guess_limit=source.guess_limit,
        dealt=holder.dealt,
    )
    solver = game.seats.get(index=0)
    Guess.objects.bulk_create(
        Guess(seat=solver, number=number, word=word, clue=clue, made_at=room.now)
        for number, (word, clue) in enumerate(room.duel.sides[seat].moves[:kept], start=1)
    )
    return game
