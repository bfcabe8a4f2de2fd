"""Which changes to a game are worth an alert, and to whom. It is written with the change."""

from collections.abc import Sequence
from typing import Any

from alerts.models import Kind
from alerts.push import outbox
from games.models import Game, Seat
from games.room.state import Room
from games.rules import Duel


def on_created(game: Game, seats: Sequence[Seat], **kwargs: Any) -> None:
    if game.asked_by is None or not (asked := seats[1 - game.asked_by].player_id):
        return
    # A rematch that was declined can be offered again, but does not ring again.
    offers = Game.objects.filter(
        seats__player=asked, rematch_of=game.rematch_of, asked_by=game.asked_by
    )
    if not (game.rematch_of and offers.exclude(pk=game.pk).exists()):
        outbox.write(asked, game.code, Kind.CHALLENGE, game.created_at)


def on_changed(room: Room, before: Duel, **kwargs: Any) -> None:
    if not room.traits.remote or before.ending:
        return
    for row in room.seats:
        if row.player_id and (kind := _kind_for(room, before, row.index)):
            outbox.write(row.player_id, room.game.code, kind, room.now)


def _kind_for(room: Room, before: Duel, seat: int) -> Kind | None:
    duel, other = room.duel, 1 - seat
    if duel.ending:
        return Kind.RESULT if room.seats[seat].unseen else None
    if before.needs_secret(other) and not duel.needs_secret(other):
        # Whoever was challenged has been told already, and strangers know of each other.
        is_old_news = not duel.started and (room.is_asked(seat) or room.game.is_quick_match)
        return None if is_old_news else Kind.JOINED
    if duel.turn != seat or before.turn == seat:
        return None
    if before.started:
        return Kind.TURN
    return Kind.DEADLINE if duel.move_by else None  # They began the game, and move first.
