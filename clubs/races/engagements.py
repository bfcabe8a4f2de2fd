"""Whom a race keeps busy."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q

from clubs.models import Member, Race, Round
from games.stats.engagements import Engagement

# Nobody declares a race over, so it lets its players go once the next round is this long in coming.
WAIT_FOR_FIRST_ROUND = timedelta(minutes=10)
WAIT_FOR_NEXT_ROUND = timedelta(minutes=2)


def racing(player_ids: Collection[int], now: datetime, **kwargs: Any) -> dict[int, Engagement]:
    rounds = Round.objects.filter(race=OuterRef("group"))
    is_lively = Q(deadline_at__isnull=False, ended_at=None) | Q(
        ended_at__gt=now - WAIT_FOR_NEXT_ROUND
    )
    is_gathering = Exists(rounds.filter(deadline_at=None)) & Q(
        joined_at__gt=now - WAIT_FOR_FIRST_ROUND
    )
    members = Member.objects.active().filter(player__in=player_ids)
    held = members.filter(Exists(rounds.filter(is_lively)) | is_gathering)
    return {
        player_id: Engagement("race", Race(code=code).get_absolute_url())
        for player_id, code in held.values_list("player", "group__code")
    }
