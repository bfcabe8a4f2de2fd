"""Who may see and challenge whom by name, on a site that has strangers off.

Two players are friends once they have shared a game by its link or code. A quick match or a
challenge makes no friends, as neither needs anything from the other player. Nor does a club, whose
members may know each other by nicknames alone, and challenge each other while both are in it.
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


def clubmates_of(player_id: int | None) -> QuerySet[Player, Any]:
    """Their ids. Clubs are a layer above this one, so their rows are reached from the player's."""
    return Player.objects.filter(
        memberships__state="active",
        memberships__group__club__isnull=False,
        memberships__group__members__player=player_id,
        memberships__group__members__state="active",
    ).values_list("pk", flat=True)


def are_kept_apart(
    player_id: int | None, other_id: int | None, *, by_nickname: bool = False
) -> bool:
    if settings.STRANGERS or player_id == other_id:
        return False
    if by_nickname and clubmates_of(player_id).filter(pk__in=[other_id]).exists():
        return False
    return not friends_of(player_id).filter(player=other_id).exists()


def hide_profile(player: Player, viewer: Player | None, **kwargs: Any) -> None:
    if are_kept_apart(viewer.pk if viewer else None, player.pk):
        raise Http404
