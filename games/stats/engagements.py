"""Whether a player is busy or free. This is the only rule for it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, cast

from games.live.presence import present_among
from games.models import OPEN_STATUSES, Seat
from games.rules import Status
from games.signals import engaging


@dataclass(frozen=True)
class Engagement:
    """Something with a clock, which a player could not leave for another game without a loss."""

    kind: Literal["game", "invite", "race"]
    url: str


def engagements_of(player_ids: Collection[int], now: datetime) -> dict[int, Engagement]:
    """What holds each of these players. Whoever is left out is free."""
    if not player_ids:
        return {}
    answers: list[tuple[Any, Any]] = engaging.send(None, player_ids=player_ids, now=now)
    held = {player_id: what for _receiver, answer in answers for player_id, what in answer.items()}
    return held | _in_timed_games(player_ids, now)


def _in_timed_games(player_ids: Collection[int], now: datetime) -> dict[int, Engagement]:
    """One that has yet to begin may wait all day, so it holds only a player who has it open."""
    timed = Seat.objects.select_related("game").filter(
        player__in=player_ids,
        game__status__in=OPEN_STATUSES,
        game__expires_at__gt=now,
        game__clock_seconds__isnull=False,
    )
    if not (seats := list(timed)):
        return {}
    present, _ = present_among([(seat.game.code, seat.index) for seat in seats], now)
    held: dict[int, Engagement] = {}
    for seat in seats:
        game, player_id = seat.game, cast(int, seat.player_id)
        if game.status == Status.PLAYING or game.deadline_at:
            held[player_id] = Engagement("game", game.get_absolute_url())
        elif (game.code, seat.index) in present:
            held.setdefault(player_id, Engagement("invite", game.get_absolute_url()))
    return held
