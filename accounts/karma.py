from django.db.models import QuerySet, Sum

from accounts.models import KarmaEntry, Player


def award(player_id: int, key: str, points: int, reason: str) -> None:
    """Pay, unless this player has already been paid for this key."""
    entry = KarmaEntry(player_id=player_id, key=key, points=points, reason=reason)
    KarmaEntry.objects.bulk_create([entry], ignore_conflicts=True)


def total(player: Player) -> int:
    points: int = player.karma_entries.aggregate(points=Sum("points", default=0))["points"]
    return points


def latest_first(player: Player) -> QuerySet[KarmaEntry]:
    return player.karma_entries.order_by("-created_at", "-pk")
