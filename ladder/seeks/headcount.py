"""How many people are really here."""

from dataclasses import dataclass

from django.db.models import Count
from django.utils import timezone

from games.models import Game
from games.rules import Status
from ladder.models.seeks import Seek
from solver.rulesets import RULE_SETS


@dataclass(frozen=True)
class Headcount:
    # By rule set.
    seeking: dict[str, int]
    # In games between strangers.
    playing: int


def headcount(including: int | None = None) -> Headcount:
    """`including` is a player whose seek counts even if it has lapsed, as they are the asker."""
    seeks = Seek.objects.live(timezone.now()) | Seek.objects.unpaired().filter(
        player__in=[including]
    )
    pools = seeks.values_list("rules").annotate(Count("pk"))
    on_the_clock = Game.objects.filter(deadline_at__isnull=False)
    games = on_the_clock.filter(strangers=True, status=Status.PLAYING.value)
    return Headcount(dict.fromkeys(RULE_SETS, 0) | dict(pools), 2 * games.count())
