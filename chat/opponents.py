"""Whom a player has met, and so may report or block from outside a room."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.ordering import latest_first
from chat.guards import lines_kept_since, modes_with_chat
from games.models import Seat


def seats_facing(player: Player) -> QuerySet[Seat]:
    """The other seat of each of the player's online games, while someone holds it."""
    games = player.seats.filter(game__mode__in=modes_with_chat()).values("game")
    return Seat.objects.filter(game__in=games, player__isnull=False).exclude(player=player)


def still_reportable(player: Player) -> QuerySet[Seat]:
    """Those in rooms whose lines are still kept, the latest first."""
    seats = seats_facing(player).exclude(game__expires_at__lte=lines_kept_since(timezone.now()))
    return seats.select_related("game", "player__user").order_by(latest_first("game_id"))
