"""python -m benchmarks.ladder [--seeds 1 2 3] [--seeking 200] [--stack services] [--leaderboard]

How well ratings find players' true strengths, through the real pairing and rating code.
Only who wins is simulated, with the chance that Elo's curve gives. There are no draws.
With --leaderboard it times the pages instead, on a site with 100,000 ratings.
"""

import math
import random
import time
from argparse import ArgumentParser
from dataclasses import dataclass
from datetime import timedelta
from statistics import correlation, median

import time_machine
from django.db import connection
from django.test import Client
from django.utils import timezone

from benchmarks.site import throwaway_site

RULES = "counts"
SPREAD = 200
SECRETS = ("plumb", "clerk")
# Long enough for any gap in rating to be accepted.
WAIT = timedelta(seconds=4)
BETWEEN_GAMES = timedelta(minutes=10)


@dataclass(frozen=True)
class Outcome:
    rank_correlation: float
    # Games past a pair's limit for the day are played, but do not count.
    share_counted: float
    # For each player, how many counted games settled their rating. Infinite if none did.
    settled_after: list[float]
    # For each player, how many days of absence would then make it provisional again.
    settled_days: list[int]


def simulate(seed: int, players: int = 200, games: int = 30, seeking: int = 200) -> Outcome:
    """Each round, everyone plays once. They come to the pool at random, `seeking` at a time."""
    from ladder.models import Pool
    from ladder.pairing import pair_pool
    from ladder.seeks import enter

    chance = random.Random(seed)
    strengths = {player: chance.gauss(1500, SPREAD) for player in _accounts(f"s{seed}", players)}
    morning = timezone.now().replace(hour=8, minute=0)
    with time_machine.travel(morning, tick=False) as clock:
        for _ in range(games):
            queue = chance.sample(list(strengths), players)
            for start in range(0, players, seeking):
                for player in queue[start : start + seeking]:
                    enter(player, Pool(RULES))
                    clock.shift(timedelta(milliseconds=1))
                clock.shift(WAIT)
                for game in pair_pool(Pool(RULES)):
                    _play(game.code, strengths, chance)
            clock.shift(BETWEEN_GAMES)
    return _outcome(strengths, games)


def _accounts(prefix: str, count: int) -> list[int]:
    from accounts.models import Player, User

    users = User.objects.bulk_create(User(username=f"{prefix}-{n}") for n in range(count))
    return [player.pk for player in Player.objects.bulk_create(Player(user=u) for u in users)]


def _play(code: str, strengths: dict[int, float], chance: random.Random) -> None:
    """Each guesses once, and the winner's guess is right."""
    from games import rules
    from games.room.changes import changing

    words = (*SECRETS, "banjo")
    with changing(code) as room:
        first, second = sorted(room.seats, key=lambda seat: seat.player_id or 0)
        lead = strengths[first.player_id or 0] - strengths[second.player_id or 0]
        winner = first if chance.random() < 1 / (1 + 10 ** (-lead / 400)) else second
        for seat, secret in enumerate(SECRETS):
            room.duel = rules.lock(room.duel, seat, secret, words, room.now)
        for seat in (room.game.starter, 1 - room.game.starter):
            word = SECRETS[1 - seat] if seat == winner.index else "banjo"
            room.duel = rules.guess(room.duel, seat, word, 1, words, room.now)


def _outcome(strengths: dict[int, float], games: int) -> Outcome:
    from ladder.models import Rating, RatingEntry, is_provisional

    entries = RatingEntry.objects.filter(player__in=list(strengths)).order_by("pk")
    assert entries.count() == len(strengths) * games, "Somebody missed a game"
    deviations: dict[int, list[float]] = {player: [] for player in strengths}
    for player, deviation in entries.filter(uncounted="").values_list("player", "deviation"):
        deviations[player].append(deviation)
    rows = list(Rating.objects.filter(player__in=list(strengths)))
    return Outcome(
        correlation(
            _ranks([row.rating for row in rows]), _ranks([strengths[row.player_id] for row in rows])
        ),
        share_counted=sum(map(len, deviations.values())) / entries.count(),
        settled_after=[
            next((n for n, one in enumerate(theirs, 1) if not is_provisional(one)), math.inf)
            for theirs in deviations.values()
        ],
        settled_days=[
            (row.settled_until - row.played_at).days if row.settled_until and row.played_at else 0
            for row in rows
        ],
    )


def _ranks(figures: list[float]) -> list[float]:
    """Equal figures share the average of their ranks."""
    ordered = sorted(figures)
    return [ordered.index(figure) + (ordered.count(figure) - 1) / 2 for figure in figures]


def time_the_leaderboard(ratings: int = 100_000) -> None:
    """Every rating is listed and the visitor's is the lowest, which is the most to count."""
    from accounts.models import User
    from ladder.glicko import Estimate
    from ladder.models import Exclusion, Rating

    chance, players = random.Random(1), _accounts("player", ratings)
    rows = [Rating(player_id=player, rules=RULES) for player in players]
    for row in rows:
        rating = 0 if row is rows[0] else chance.gauss(1500, SPREAD)
        row.add_game(Estimate(rating, 70), timezone.now())
    Rating.objects.bulk_create(rows, batch_size=5000)
    Exclusion.objects.bulk_create(
        Exclusion(player_id=player, cause=Exclusion.Cause.OPTED_OUT) for player in players[1::50]
    )
    if connection.vendor == "postgresql":  # As autovacuum would have by now.
        connection.cursor().execute("VACUUM ANALYZE")
    last = Client(headers={"host": "localhost"})
    last.force_login(User.objects.get(player=players[0]))
    for who, client in (("A visitor", Client(headers={"host": "localhost"})), ("The last", last)):
        times = []
        for _ in range(15):
            began = time.perf_counter()
            assert client.get("/leaderboard").status_code == 200
            times.append(time.perf_counter() - began)
        print(f"{who}: median {1000 * median(times):.0f} ms, with {ratings:,} ratings")


def main() -> None:
    parser = ArgumentParser(usage=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--seeking", type=int, choices=range(2, 201, 2), default=200, metavar="N")
    parser.add_argument("--stack", choices=["embedded", "services"], default="embedded")
    parser.add_argument("--leaderboard", action="store_true")
    options = parser.parse_args()
    with throwaway_site(services=options.stack == "services"):
        if options.leaderboard:
            time_the_leaderboard()
            return
        for seed in options.seeds:
            found = simulate(seed, seeking=options.seeking)
            print(
                f"Seed {seed}: rank correlation {found.rank_correlation:.3f}. "
                f"{found.share_counted:.1%} of games counted. "
                f"Settled after {median(found.settled_after):g} games "
                f"({min(found.settled_after):g} to {max(found.settled_after):g}), "
                f"and provisional again after {median(found.settled_days):g} days away.",
                flush=True,
            )


if __name__ == "__main__":
    main()
