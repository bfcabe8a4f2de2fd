"""Seeks and walk-outs when a player signs in, loses access or downloads their data; and tidying."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts import signals as accounts
from accounts.models import Player
from games import signals as games
from ladder.models.seeks import Seek, WalkOut
from ladder.seeks import moving_on, seeking, walk_outs

# Longer than any game lasts. A place at the front is kept as long.
SEEK_KEPT = timedelta(days=2)


def connect() -> None:
    accounts.guest_merging.connect(carry_over)
    accounts.access_revoked.connect(cancel_seek)
    accounts.exporting.connect(export)
    games.describing.connect(moving_on.describe)
    games.pairing.connect(moving_on.require_still_there)
    games.game_ended.connect(walk_outs.take_note)
    games.tidying.connect(delete_what_is_past_keeping)


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """One person has one seek: that of an open game, or else the one that was alive last."""
    WalkOut.objects.filter(player=guest).update(player=player)
    both = Seek.objects.select_related("game").filter(player__in=[guest, player])
    if seeks := sorted(both, key=lambda seek: (seek.open_game is not None, seek.lapses_at)):
        both.exclude(pk=seeks[-1].pk).delete()
        both.update(player=player)
        seeking.drop_if_barred(player.pk)


def cancel_seek(player: Player, only: str | None = None, **kwargs: Any) -> None:
    """After a new password, say, the seek may be that of a browser which can no longer play.

    When `only` one browser signs out, its socket closes because its session has gone.
    """
    if only is None:
        seeking.cancel(player.pk)


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    seek = Seek.objects.filter(player=player).values("rules", "since", "at_front")
    theirs = WalkOut.objects.filter(player=player).order_by("at").values("kind", "at")
    return {"quick_match": {"last_seek": seek.first(), "walk_outs": list(theirs)}}


def delete_what_is_past_keeping(**kwargs: Any) -> dict[str, int]:
    now = timezone.now()
    seeks, _ = Seek.objects.filter(lapses_at__lt=now - SEEK_KEPT).delete()
    forgotten, _ = WalkOut.objects.filter(at__lt=now - walk_outs.REMEMBERED).delete()
    return {"seeks deleted": seeks, "walk-outs forgotten": forgotten}
