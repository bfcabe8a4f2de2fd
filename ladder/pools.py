"""Who is looking for a game, and which of them could be given one. Pairing and counts share it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, Self, cast

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.access import insiders
from accounts.models import Player
from chat.restrictions import blocks_among, suspended_players
from clubs.models import Member, Race, Round
from games.models import OPEN_STATUSES, Game, Seat
from games.room.sql import outlines
from games.rules import Status
from ladder.models import Pool, Seek, SlowSeek
from ladder.walk_outs import waits_of

# Nobody declares a race over, so it lets its players go once the next round is this long in coming.
WAIT_FOR_FIRST_ROUND = timedelta(minutes=10)
WAIT_FOR_NEXT_ROUND = timedelta(minutes=2)

# For each player, the ids of some others.
Links = defaultdict[int, set[int]]


@dataclass(frozen=True)
class Engagement:
    """Something with a clock, which a player could not leave for another game without a loss."""

    kind: Literal["game", "invite", "race"]
    url: str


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
        self._askers = askers
        self._everyone = {*self._seeks, *askers}
        self._now = now

    @cached_property
    def busy(self) -> dict[int, Engagement]:
        return _engagements_of(self._seeks.keys(), self._now)

    @cached_property
    def free(self) -> dict[int, Seek]:
        return {
            player_id: seek
            for player_id, seek in self._seeks.items()
            if seek.is_live(self._now) and player_id not in self.busy
        }

    @cached_property
    def slow(self) -> "SlowPools":
        avoided = {
            one: seek.avoid for one, seek in self._seeks.items() if seek.has_a_place(self._now)
        }
        return SlowPools({one: avoided.get(one, "") for one in self._askers}, self._now)

    @classmethod
    def read(cls, askers: Collection[int] = ()) -> Self:
        """Every live seek, and those of the `askers` even if they have lapsed."""
        now = timezone.now()
        seeks = Seek.objects.live(now) | Seek.objects.unpaired().filter(player__in=askers)
        return cls(seeks, now, askers)

    def avoided_pairs(self) -> set[frozenset[int]]:
        return {frozenset(pair) for pair in self._avoided.items()}

    def company_of(self, player_id: int | None) -> Counter[Pool]:
        """By pool, how many people this player could be paired with."""
        ruled_out = (
            {player_id, *self._blocked[player_id], *self._just_met[player_id]} if player_id else ()
        )
        among_them = Counter(self.free[one].pool for one in ruled_out if one in self.free)
        return self._sizes - among_them

    def just_met_by(self, seek: Seek) -> JustMet | None:
        own = seek.player_id
        here = [
            JustMet(self._names[other], self._avoided.get(own) == other)
            for other in sorted(self._just_met[own] - self._blocked[own])
            if other in self.free and other in self._names and self.free[other].pool == seek.pool
        ]
        return max(here, key=lambda one: one.is_avoided, default=None)

    @cached_property
    def playing(self) -> int:
        """How many people are in live games between strangers."""
        on_the_clock = Game.objects.filter(deadline_at__isnull=False, days=None)
        return 2 * on_the_clock.filter(strangers=True, status=Status.PLAYING.value).count()

    @cached_property
    def _sizes(self) -> Counter[Pool]:
        return Counter(seek.pool for seek in self.free.values())

    @cached_property
    def _avoided(self) -> dict[int, int]:
        """For each player who wants a new opponent, the old one, if that one seeks too."""
        codes = {one: seek.avoid for one, seek in self._seeks.items() if seek.avoid}
        if not codes:  # Even a query that is never sent is slow to build for a crowd.
            return {}
        seated = _seated_in(codes.values(), self._seeks.keys())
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
    def _blocked(self) -> Links:
        if len(self._everyone) < 2:
            return _both_ways([])
        return _both_ways(blocks_among(self._everyone))


class SlowPools:
    """The slow games that are left open, as some players see them. Few are, as most pair off."""

    def __init__(self, askers: Mapping[int, str], now: datetime) -> None:
        """Each of the `askers` has the code of a game whose other player they avoid, or ""."""
        self._askers = askers
        wanted = Q(game=None) | Q(player__in=askers.keys())
        self._seeks = list(SlowSeek.objects.standing(now).filter(wanted))

    def seeks_of(self, player_id: int | None) -> list[SlowSeek]:
        """The most pressing first."""
        return [seek for seek in self._seeks if seek.player_id == player_id]

    def offers_to(self, player_id: int | None) -> list[SlowSeek]:
        """Those that this player could take, the oldest first."""
        if player_id is None or not self.on_offer:
            return self.on_offer
        ruled_out = {player_id, *self._blocked[player_id], *self._seated[self._askers[player_id]]}
        return [
            seek
            for seek in self.on_offer
            if seek.player_id not in ruled_out and player_id not in self._seated[seek.avoid]
        ]

    @cached_property
    def on_offer(self) -> list[SlowSeek]:
        """One is held back for as long as its player could not begin a seek."""
        if not (waiting := [seek for seek in self._seeks if seek.game is None]):
            return []
        owners = {seek.player_id for seek in waiting}
        is_barred = Q(pk__in=suspended_players()) | Q(user__is_active=False)
        barred = Player.objects.filter(is_barred, pk__in=owners).values_list("pk", flat=True)
        held = {*barred, *waits_of(owners), *(owners - insiders(owners))}
        return [seek for seek in waiting if seek.player_id not in held]

    @cached_property
    def _everyone(self) -> set[int]:
        return {*self._askers, *(seek.player_id for seek in self.on_offer)}

    @cached_property
    def _blocked(self) -> Links:
        return _both_ways(blocks_among(self._everyone))

    @cached_property
    def _seated(self) -> defaultdict[str, set[int]]:
        codes = {*self._askers.values(), *(seek.avoid for seek in self.on_offer)} - {""}
        return _seated_in(codes, self._everyone)


def _seated_in(codes: Collection[str], among: Collection[int]) -> defaultdict[str, set[int]]:
    """By the code of each game, which of these players it had."""
    seats = Seat.objects.filter(game__code__in=codes, player__in=among)
    seated: defaultdict[str, set[int]] = defaultdict(set)
    for code, player_id in seats.values_list("game__code", "player"):
        seated[code].add(player_id)
    return seated


def _both_ways(pairs: Iterable[tuple[int, int]]) -> Links:
    links: Links = defaultdict(set)
    for one, other in pairs:
        links[one].add(other)
        links[other].add(one)
    return links


def _engagements_of(player_ids: Collection[int], now: datetime) -> dict[int, Engagement]:
    """What keeps each of these players busy. Whoever is left out is free."""
    if not player_ids:
        return {}
    return _in_races(player_ids, now) | _in_timed_games(player_ids, now)


def _in_races(player_ids: Collection[int], now: datetime) -> dict[int, Engagement]:
    rounds = Round.objects.filter(race=OuterRef("group"))
    is_lively = Q(deadline_at__isnull=False, ended_at=None) | Q(
        ended_at__gt=now - WAIT_FOR_NEXT_ROUND
    )
    is_gathering = Exists(rounds.filter(deadline_at=None)) & Q(
        joined_at__gt=now - WAIT_FOR_FIRST_ROUND
    )
    members = Member.objects.active().in_races().filter(player__in=player_ids)
    held = members.filter(Exists(rounds.filter(is_lively)) | is_gathering)
    return {
        player_id: Engagement("race", Race(code=code).get_absolute_url())
        for player_id, code in held.values_list("player", "group__code")
    }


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
    rooms = outlines({seat.game.code for seat in seats})
    held: dict[int, Engagement] = {}
    for seat in seats:
        game, player_id = seat.game, cast(int, seat.player_id)
        if game.status == Status.PLAYING or game.deadline_at:
            held[player_id] = Engagement("game", game.get_absolute_url())
        elif game.code in rooms and rooms[game.code].attendance.is_present(seat.index):
            held.setdefault(player_id, Engagement("invite", game.get_absolute_url()))
    return held
