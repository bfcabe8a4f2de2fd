"""This app's part in signing in, losing access, the data download and tidying up."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from accounts.signals import Collect
from games.models import OPEN_STATUSES
from ladder import seeks, slow_seeks, walk_outs
from ladder.exclusions import exclusions_of
from ladder.models import Exclusion, Rating, Seek, SlowSeek, WalkOut

# Longer than any game lasts. A place at the front is kept as long.
SEEK_KEPT = timedelta(days=2)


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """One person has one live seek: that of an open game, or else the one that was alive last.

    A guest has no rating to move.
    """
    WalkOut.objects.filter(player=guest).update(player=player)
    slow_seeks.move(guest.pk, player.pk)
    both = Seek.objects.select_related("game").filter(player__in=[guest, player])
    if ranked := sorted(both, key=lambda seek: (seek.open_game is not None, seek.lapses_at)):
        both.exclude(pk=ranked[-1].pk).delete()
        both.update(player=player)
        seeks.drop_if_barred(player.pk)


def cancel_seek(player: Player, only: str | None = None, **kwargs: Any) -> None:
    """After a new password, say, the seek may be that of a browser which can no longer play.

    When `only` one browser signs out, its socket closes because its session has gone.
    """
    if only is None:
        seeks.cancel(player.pk)


def export(player: Player, collect: Collect, **kwargs: Any) -> dict[str, Any]:
    return {"ladder": _export_ratings(player, collect), "quick_match": _export_seeks(player)}


def _export_ratings(player: Player, collect: Collect) -> dict[str, Any]:
    excluded = exclusions_of(player)
    ratings = Rating.objects.played().filter(player=player).order_by("pk")
    entries = player.rating_entries.order_by("pk").values(
        "before",
        "after",
        "deviation",
        "uncounted",
        "made_at",
        code=F("game__code"),
        rules=F("game__rules"),
    )
    return {
        "opted_out": Exclusion.Cause.OPTED_OUT in excluded,
        "unranked": Exclusion.Cause.UNRANKED in excluded,
        "ratings": list(
            ratings.values("rules", "rating", "deviation", "volatility", "games", "played_at")
        ),
        "games": collect(entries.iterator()),
    }


def _export_seeks(player: Player) -> dict[str, Any]:
    seek = Seek.objects.filter(player=player).values("rules", "language", "since", "at_front")
    theirs = WalkOut.objects.filter(player=player).order_by("at").values("kind", "at")
    slow = SlowSeek.objects.filter(player=player).order_by("pk")
    return {
        "last_seek": seek.first(),
        "slow_seeks": list(
            slow.values("rules", "language", "days", "since", "lapses_at", code=F("game__code"))
        ),
        "walk_outs": list(theirs),
    }


def delete_what_is_past_keeping(**kwargs: Any) -> dict[str, int]:
    now = timezone.now()
    deleted, _ = Seek.objects.filter(lapses_at__lt=now - SEEK_KEPT).delete()
    lapsed = SlowSeek.objects.filter(lapses_at__lt=now)
    deleted += lapsed.exclude(game__status__in=OPEN_STATUSES).delete()[0]
    forgotten, _ = WalkOut.objects.filter(at__lt=now - walk_outs.REMEMBERED).delete()
    return {"seeks deleted": deleted, "walk-outs forgotten": forgotten}
