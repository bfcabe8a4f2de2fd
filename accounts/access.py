"""Who is inside a site that is by invitation. `invitations` writes the rows; every app obeys."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import Q

from accounts.models import Player

IS_STAFF = Q(user__is_staff=True)
IS_INSIDE = IS_STAFF | Q(admission__isnull=False, admission__shut_out_at=None)


def insiders(player_ids: Collection[int]) -> set[int]:
    """On an open site that is all of them, and the database is not asked."""
    if not settings.BY_INVITATION:
        return set(player_ids)
    return set(Player.objects.filter(IS_INSIDE, pk__in=player_ids).values_list("pk", flat=True))


def is_inside(player_id: int) -> bool:
    return bool(insiders([player_id]))
