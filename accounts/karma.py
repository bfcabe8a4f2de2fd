from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.models import KarmaEntry, Player


def award(player_id: int, key: str, points: int, reason: str) -> None:
    """Pay, unless this player has already been paid for this key.

    `reason` is in English, for the admin and the download. Pages word an entry from its key.
    """
    entry = KarmaEntry(player_id=player_id, key=key, points=points, reason=reason)
    KarmaEntry.objects.bulk_create([entry], ignore_conflicts=True)


def reason_of(entry: KarmaEntry) -> str:
    """In the reader's language, if a game paid it. Otherwise as it was stored."""
    if entry.key.endswith(":finished"):
        return _("Finished an online game")
    if entry.key.endswith(":kudos"):
        return _("Kudos from an opponent")
    return entry.reason


def total(player: Player) -> int:
    points: int = player.karma_entries.aggregate(points=Sum("points", default=0))["points"]
    return points


def latest_first(player: Player) -> QuerySet[KarmaEntry]:
    return player.karma_entries.order_by("-created_at", "-pk")
