"""A player's games in progress, as the home page lists them."""

from dataclasses import dataclass

from django.utils import timezone

from accounts.models import Player
from games.models import OPEN_STATUSES, Game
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


def open_games(player: Player) -> list[OpenGame]:
    # An app that starts its own games, as the daily does, has its own card for them.
    modes = modes_where(lambda traits: traits.on_request)
    games = (
        Game.objects.filter(seats__player=player, mode__in=modes, status__in=OPEN_STATUSES)
        .exclude(expires_at__lte=timezone.now())
        .order_by("-created_at")[:MOST_LISTED]
    )
    listed = [_describe(room, player) for room in Room.load_many(list(games))]
    return sorted(listed, key=lambda entry: not entry.needs_you)


def _describe(room: Room, player: Player) -> OpenGame:
    game, duel, seat = room.game, room.duel, seat_held_by(room, player.pk) or 0
    if room.traits.shared_device or duel.is_puzzle:
        return OpenGame(game, game.title, "Carry on", needs_you=True)
    rival, is_choosing = room.names[1 - seat], duel.needs_secret(1 - seat)
    if room.traits.remote:
        title = rival or (f"Room {game.code}" if is_choosing else FORMER_PLAYER)
    else:
        title = game.title

    if duel.needs_secret(seat):
        return OpenGame(game, title, "Choose your word", needs_you=True)
    if is_choosing:
        state = "They are choosing" if rival else "Waiting for a friend"
        return OpenGame(game, title, state, needs_you=False)
    my_turn = duel.turn == seat
    return OpenGame(game, title, "Your turn" if my_turn else "Their turn", my_turn)
