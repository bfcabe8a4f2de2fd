"""This app's part in signing in, deletion, the download and tidying up."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from hosting import totals
from hosting.models import DaysPlayed, Merge


def note_merge(guest: Player, player: Player, **kwargs: Any) -> None:
    """The next count joins their days, so that signing in never waits for one."""
    Merge.objects.get_or_create(guest_id=guest.pk, player_id=player.pk)


def forget_days(player: Player, **kwargs: Any) -> None:
    """The totals name nobody, and stay."""
    _days_of(player).delete()
    Merge.objects.filter(player_id=player.pk).delete()


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {"days_played": sorted({day for row in _days_of(player) for day in row.days})}


def _days_of(player: Player) -> QuerySet[DaysPlayed]:
    guests = Merge.objects.filter(player_id=player.pk).values_list("pk", flat=True)
    return DaysPlayed.objects.filter(pk__in=[player.pk, *guests])


def count_before_tidying(**kwargs: Any) -> None:
    totals.count_everything()
    # Left by a count that ran while its player was being deleted.
    gone = DaysPlayed.objects.exclude(pk__in=Merge.objects.values("pk"))
    gone.filter(~Exists(Player.objects.filter(pk=OuterRef("pk")))).delete()
