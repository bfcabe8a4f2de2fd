"""Who is looking for a game, and which of them could be given one. Pairing and counts share it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Self

from django.utils import timezone

from accounts.models import Player
from chat.guards import blocks_among
from games.models import Game, Seat
from games.rules import Status
from ladder.models.seeks import Seek
from ladder.seeks.engagements import Engagement, engagements_of
from solver.rulesets import RULE_SETS

# For each player, the ids of some others.
Links = defaultdict[int, set[int]]


@dataclass(frozen=True)
class JustMet:
    """Someone whom only the wish for a new opponent keeps from a player."""

    name: str
    # That player has the wish. Otherwise it is only this one's.
    is_avoided: bool


class Pools:
    """Some seeks as they stand now. The queries are as many for a crowd as for two."""

    def __init__(self, seeks: Iterable[Seek], now: datetime, askers: Collection[int] = ()) -> None:
        self._seeks = {seek.player_id: seek for seek in seeks}
        self._everyone = {*self._seeks, *askers}
        self._now = now

    @cached_property
    def busy(self) -> dict[int, Engagement]:
        return engagements_of(self._seeks.keys(), self._now)

    @cached_property
    def free(self) -> dict[int, Seek]:
        return {
            player_id: seek
            for player_id, seek in self._seeks.items()
            if seek.is_live(self._now) and player_id not in self.busy
        }

    @classmethod
    def read(cls, askers: Collection[int] = ()) -> Self:
        """Every live seek, and those of the `askers` even if they have lapsed."""
        now = timezone.now()
        seeks = Seek.objects.live(now) | Seek.objects.unpaired().filter(player__in=askers)
        return cls(seeks, now, askers)

    def avoided_pairs(self) -> set[frozenset[int]]:
        return {frozenset(pair) for pair in self._avoided.items()}

    def company_of(self, player_id: int | None) -> dict[str, int]:
        """By rule set, how many people this player could be paired with."""
        ruled_out = (
            {player_id, *self._parted[player_id], *self._just_met[player_id]} if player_id else ()
        )
        among_them = Counter(self.free[one].rules for one in ruled_out if one in self.free)
        return {rules: self._sizes[rules] - among_them[rules] for rules in RULE_SETS}

    def just_met_by(self, seek: Seek) -> JustMet | None:
        own = seek.player_id
        here = [
            JustMet(self._names[other], self._avoided.get(own) == other)
            for other in sorted(self._just_met[own] - self._parted[own])
            if other in self.free and other in self._names and self.free[other].rules == seek.rules
        ]
        return max(here, key=lambda one: one.is_avoided, default=None)

    @cached_property
    def playing(self) -> int:
        """How many people are in games between strangers."""
        on_the_clock = Game.objects.filter(deadline_at__isnull=False)
        return 2 * on_the_clock.filter(strangers=True, status=Status.PLAYING.value).count()

    @cached_property
    def _sizes(self) -> Counter[str]:
        return Counter(seek.rules for seek in self.free.values())

    @cached_property
    def _avoided(self) -> dict[int, int]:
        """For each player who wants a new opponent, the old one, if that one seeks too."""
        codes = {one: seek.avoid for one, seek in self._seeks.items() if seek.avoid}
        if not codes:  # Even a query that is never sent is slow to build for a crowd.
            return {}
        seats = Seat.objects.filter(game__code__in=codes.values(), player__in=self._seeks.keys())
        seated: defaultdict[str, set[int]] = defaultdict(set)
        for code, player_id in seats.values_list("game__code", "player"):
            seated[code].add(player_id)
        return {one: other for one, code in codes.items() for other in seated[code] - {one}}

    @cached_property
    def _just_met(self) -> Links:
        return _both_ways(self._avoided.items())

    @cached_property
    def _names(self) -> dict[int, str]:
        met = [one for pair in self._avoided.items() for one in pair]
        players = Player.objects.select_related("user").filter(pk__in=met)
        return {player.pk: player.name for player in players}

    @cached_property
    def _parted(self) -> Links:
        if len(self._everyone) < 2:
            return _both_ways([])
        return _both_ways(blocks_among(self._everyone))


def _both_ways(pairs: Iterable[tuple[int, int]]) -> Links:
    links: Links = defaultdict(set)
    for one, other in pairs:
        links[one].add(other)
        links[other].add(one)
    return links
