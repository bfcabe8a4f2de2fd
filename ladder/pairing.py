"""Turning seeks into games. Any server may do it at any time, and several may at once."""

import math
from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from accounts.models import Player
from games.live import broadcast
from games.models import Game
from games.ops import metrics
from games.refusals import Refusal
from games.room.access import require_may_meet
from games.room.creation import create_quick_match
from ladder import replies
from ladder.exclusions import may_be_rated
from ladder.models import Pool, Seek
from ladder.pools import Pools
from ladder.ratings import pairing_ratings
from ladder.seeks import drop_if_barred
from solver.word_sets import word_set

# The gap in rating that a new seek accepts. It grows with the square of the wait.
FIRST_GAP = 100
# After this many seconds any opponent is better than none.
PATIENCE = 2.5
# From one pool, before the next has its turn.
GAMES_AT_ONCE = 10


@dataclass(frozen=True, slots=True)
class Seeker:
    player_id: int
    rating: float
    # In seconds.
    waited: float
    at_front: bool = False

    @property
    def widest_gap(self) -> float:
        if self.at_front or self.waited >= PATIENCE:
            return math.inf
        return FIRST_GAP * (1 + self.waited**2)


def next_pair(
    seekers: Iterable[Seeker], apart: Container[frozenset[int]] = ()
) -> tuple[Seeker, Seeker] | None:
    """The first in the queue who has anyone within their gap, and the closest of those.

    `apart` holds the ids of pairs who may not meet.
    """
    queue = sorted(seekers, key=lambda one: (not one.at_front, -one.waited, one.player_id))
    for place, first in enumerate(queue):
        gap = first.widest_gap
        # Nobody further back accepts a wider gap, so only this one's matters.
        within = [
            other
            for other in queue[place + 1 :]
            if abs(other.rating - first.rating) <= gap
            and frozenset((first.player_id, other.player_id)) not in apart
        ]
        if within:
            return first, min(within, key=lambda other: abs(other.rating - first.rating))
    return None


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


def pair_pool(pool: Pool, most: int | None = None) -> list[Game]:
    """Make the games that a pool allows now, each in a transaction of its own."""
    now = timezone.now()
    if len(seeks := list(Seek.objects.live(now).filter(**pool._asdict()))) < 2:
        return []
    # Whoever is busy drops out when they are claimed, which costs less than asking of everyone.
    seekers = _seekers({seek.player_id: seek for seek in seeks}, pool.rules, now)
    apart = Pools(seeks, now).avoided_pairs()
    games: list[Game] = []
    while len(games) != most and (pair := next_pair(seekers.values(), apart)):
        ids = frozenset(seeker.player_id for seeker in pair)
        try:
            with transaction.atomic():
                claimed = _claim(ids, pool)
                game = _pair(pool, *claimed) if len(claimed) == len(ids) else None
        except Refusal:
            apart.add(ids)
            continue
        if game:
            games.append(game)
        # Whoever was claimed in vain stays, for another opponent.
        gone = ids if game else ids - {player.pk for player in claimed}
        for player_id in gone:
            del seekers[player_id]
    return games


def _seekers(seeks: dict[int, Seek], rules: str, now: datetime) -> dict[int, Seeker]:
    ratings = pairing_ratings(seeks, rules)
    return {
        one: Seeker(one, ratings[one], (now - seek.since).total_seconds(), seek.at_front)
        for one, seek in seeks.items()
    }


def _claim(ids: frozenset[int], pool: Pool) -> list[Player]:
    """Lock those of these players who still seek in this pool, and are still free.

    One whom another transaction holds is passed over, so a stuck server holds up nobody else.
    """
    unheld = Player.objects.select_for_update(no_key=True, skip_locked=True).filter(pk__in=ids)
    locked = list(unheld)
    # Queries of their own, which see what the lock's last holder committed.
    now = timezone.now()
    theirs = Pools(Seek.objects.live(now).filter(player__in=ids, **pool._asdict()), now)
    return [player for player in locked if player.pk in theirs.free]


def _pair(pool: Pool, first: Player, second: Player) -> Game:
    require_may_meet(first.pk, second.pk)
    game = start_game(pool, first, second)
    Seek.objects.filter(player__in=[first, second]).update(game=game)
    return game


def start_game(pool: Pool, first: Player, second: Player, *, days: int | None = None) -> Game:
    """For two players who are locked, and may meet."""
    ids = {first.pk, second.pk}
    rated, words = may_be_rated(ids) == ids, word_set(pool.language)
    game = create_quick_match(pool.rules, first, second, rated=rated, days=days, word_set=words)
    broadcast.announce(*map(replies.topic_of, ids))
    transaction.on_commit(metrics.pairings.labels(pool.rules).inc, robust=True)
    return game
