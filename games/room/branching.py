"""Solo games that carry on from a position in a finished game, and count toward nothing."""

import secrets
from collections.abc import Sequence

from django.db import transaction

from accounts.models import Player
from games.models import Deal, Game, Guess, Notes
from games.modes import Mode
from games.room.creating import blank_game, store_puzzle
from games.room.state import Room


def deal_among(words: Sequence[str], old: str) -> Deal:
    """It does not depend on which word is drawn, so a player may be told it."""
    if set(words) <= {old}:
        return Deal.SAME
    return Deal.AFRESH if old in words else Deal.DIFFERENT


@transaction.atomic
def branch(room: Room, seat: int, player: Player, kept: int, words: Sequence[str] = ()) -> Game:
    """Begin with the seat's first `kept` guesses.

    The secret is one of `words`, which must all fit their clues, or else the old one.
    """
    source, holder = room.game, room.seats[1 - seat]
    game = blank_game(Mode.SOLO, source.rules, source.edition_id, room.now)
    game.branch_of, game.branch_at, game.secrets = source.code, kept, source.secrets
    game.branch_seat, game.branch_deal = seat, deal_among(words, holder.secret)
    store_puzzle(
        game,
        player,
        secrets.choice(words) if words else holder.secret,
        hard=source.hard,
        guess_limit=source.guess_limit,
        dealt=holder.dealt,
    )
    solver = game.seats.get(index=0)
    Guess.objects.bulk_create(
        Guess(seat=solver, number=number, word=word, clue=clue, made_at=room.now)
        for number, (word, clue) in enumerate(room.duel.sides[seat].moves[:kept], start=1)
    )
    # Notes on another word would mislead.
    if game.branch_deal == Deal.SAME:
        for notes in Notes.objects.filter(seat=room.seats[seat]):
            Notes.objects.create(seat=solver, pad=notes.pad, revision=1)
    return game
