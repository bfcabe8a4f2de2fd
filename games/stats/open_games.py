"""A player's inbox: their games in progress, and the results that they have not seen."""

import math
from dataclasses import dataclass, field

from django.conf import settings
from django.db.models import F, Q

from accounts.models import Player
from games.models import OPEN_STATUSES, Game
from games.modes import modes_where
from games.room import results
from games.room.access import seat_held_by
from games.room.state import Room
from games.stats.situations import Kind, describe
from games.stats.situations import OpenGame as OpenGame

MOST_LISTED = 500


@dataclass(frozen=True)
class Activity:
    # The most pressing first.
    entries: list[OpenGame] = field(default_factory=list)

    @property
    def awaiting(self) -> list[OpenGame]:
        """What the app's icon counts."""
        return [entry for entry in self.entries if entry.awaits_you]

    @property
    def next_up(self) -> OpenGame | None:
        return next(filter(_calls, self.entries), None)

    @property
    def others(self) -> list[OpenGame]:
        return self.entries[1:] if self.next_up else self.entries

    @property
    def others_needing_you(self) -> int:
        return sum(map(_calls, self.others))

    @property
    def results(self) -> list[OpenGame]:
        return [entry for entry in self.entries if entry.kind is Kind.RESULT]


def _calls(entry: OpenGame) -> bool:
    return entry.needs_you or entry.awaits_you


def activity_of(player: Player) -> Activity:
    # An app that starts its own games, as the daily does, has its own card for them.
    is_open = Q(mode__in=modes_where(lambda traits: traits.on_request), status__in=OPEN_STATUSES)
    games = Game.objects.filter(is_open | Q(seats__unseen=True), seats__player=player).order_by(
        "seats__unseen", F("deadline_at").asc(nulls_last=True), "-created_at"
    )
    listed = []
    for room in Room.load_many(list(games[:MOST_LISTED])):
        seat = seat_held_by(room, player.pk) or 0
        if room.duel.ending is None or results.is_unseen(room, seat):
            entry = describe(room, seat)
            listed.append((_urgency(room, entry), entry))
    listed.sort(key=lambda pair: pair[0])
    return Activity([entry for _, entry in listed])


def _urgency(room: Room, entry: OpenGame) -> tuple[int, float]:
    """People who are kept waiting, by deadline; results; a computer or an empty seat; the rest."""
    duel = room.duel
    if duel.ending:
        return 1, -duel.ending.at.timestamp()
    if entry.needs_you and not entry.awaits_you:
        return 2, math.inf
    due = duel.deadline or duel.expires_at
    if duel.started and not duel.deadline:  # A claim may come long before the room expires.
        due = room.now + settings.CLAIM_AFTER_IDLE
    return 0 if entry.needs_you else 3, due.timestamp() if due else math.inf
