"""A player's games in progress, as the home page lists them."""

from dataclasses import dataclass

from django.db.models import Count, Prefetch
from django.utils import timezone

from accounts.models import Player
from games.models import OPEN_STATUSES, Game, Seat
from games.room.state import FORMER_PLAYER

MOST_LISTED = 30


@dataclass(frozen=True)
class OpenGame:
    game: Game
    title: str
    state: str
    needs_you: bool


def open_games(player: Player) -> list[OpenGame]:
    seats = Seat.objects.select_related("player__user").annotate(made=Count("guesses"))
    games = (
        Game.objects.filter(seats__player=player, status__in=OPEN_STATUSES)
        .filter(expires_at__gt=timezone.now())  # Dailies, which never expire, have their own card.
        .prefetch_related(Prefetch("seats", seats.order_by("index")))
        .order_by("-created_at")[:MOST_LISTED]
    )
    listed = [_describe(game, player) for game in games]
    return sorted(listed, key=lambda entry: not entry.needs_you)


def _describe(game: Game, player: Player) -> OpenGame:
    mine, other = sorted(game.seats.all(), key=lambda seat: seat.player_id != player.pk)
    made: int = mine.made + other.made  # type: ignore[attr-defined]
    if game.traits.shared_device or game.traits.solo:
        return OpenGame(game, game.title, "Carry on", needs_you=True)
    if not game.traits.remote:
        title = game.title
    elif other.player:
        title = other.player.name
    else:
        title = FORMER_PLAYER if other.secret else f"Room {game.code}"

    if not mine.secret:
        return OpenGame(game, title, "Choose your word", needs_you=True)
    if not other.secret:
        state = "They are choosing" if other.player else "Waiting for a friend"
        return OpenGame(game, title, state, needs_you=False)
    my_turn = (game.starter + made) % 2 == mine.index
    return OpenGame(game, title, "Your turn" if my_turn else "Their turn", my_turn)
