"""What each server process does for seeks, every second."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Count
from django.utils import timezone

from ladder.models import Pool, Seek
from ladder.pairing import PATIENCE, pair_pool
from ladder.seeks import drop_if_barred

INTERVAL = timedelta(seconds=1)
# Their players are locked meanwhile.
GAMES_AT_ONCE = 10


def pair_everyone() -> None:
    """Gaps widen with waiting, so a pair can become possible with no request from either."""
    while settings.STRANGERS and pair_some():
        pass


def pair_some() -> bool:
    """The result says whether there may be more to pair."""
    now = timezone.now()
    pools = list(Seek.objects.live(now).values_list(*Pool._fields).annotate(Count("pk")))
    made = [pair_pool(Pool(*pool), GAMES_AT_ONCE) for *pool, size in pools if size > 1]
    if any(len(games) == GAMES_AT_ONCE for games in made):
        return True
    if pools:
        # Whoever is left over by now is alone or busy, or is someone whom nobody may meet.
        left_over = Seek.objects.live(now).filter(since__lte=now - timedelta(seconds=PATIENCE))
        for player_id in list(left_over.values_list("player", flat=True)):
            drop_if_barred(player_id)
    return False
