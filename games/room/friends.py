"""Who may see and challenge whom by name, on a site that has strangers off.

Two players are friends once they have shared a game by its link or code. A quick match or a
challenge makes no friends, as neither needs anything from the other player. Nor does a club, whose
members may know each other by nicknames alone, and challenge each other there.
"""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404

from accounts.models import Player
from games.models import Game, Seat


def friends_of(player_id: int | None) -> QuerySet[Seat, Any]:
    """Their ids, with the player's own."""
    by_link = Game.objects.filter(
        seats__player__in=[player_id], strangers=False, asked_by=None, rematch_of=""
    )
    seats = Seat.objects.filter(game__in=by_link, player__isnull=False)
    return seats.values_list("player", flat=True)


def are_kept_apart(player_id: int | None, other_id: int | None) -> bool:
    if settings.STRANGERS or player_id == other_id:
        return False
    return not friends_of(player_id).filter(player=other_id).exists()


def hide_profile(player: Player, viewer: Player | None, **kwargs: Any) -> None:
    if are_kept_apart(viewer.pk if viewer else None, player.pk):
        raise Http404
