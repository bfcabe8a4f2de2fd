"""Slow games: how soon an alert leaves, and how the sweep and the inbox grow."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from statistics import median

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.players import player_of
from alerts.models import Alert, Kind, Subscription
from alerts.push import outbox
from benchmarks.load import fixtures
from benchmarks.site import cpu_seconds, serving
from games.models import Game, Heartbeat
from games.room import overdue
from tests.support.players import Match, RemotePlayer
from tests.support.push import HANG, PushService
from tests.support.worker import Worker

GAMES = 100
MOVES_A_SECOND = 10
HANGING = 150
AIM_SECONDS = 5
SIZES = (10_000, 100_000)
AIM_RATIO = 1.2
SAMPLES = 300


def _alerts_leave_in_time(scale: float) -> bool:
    """While another service takes alerts and never answers."""
    with ExitStack() as stack:
        good, stuck = (stack.enter_context(PushService()) for _ in range(2))
        server = stack.enter_context(serving(WORDGAME_PUSH_HOSTS=f"{good.host},{stuck.host}"))
        sender = stack.enter_context(Worker(server)) if settings.REDIS_URL else server

        def duels(service: PushService, count: int) -> list[Match]:
            players = ((RemotePlayer(server.url), RemotePlayer(server.url)) for _ in range(count))
            matches = [Match(*pair, days=3) for pair in players]
            for match in matches:
                match.device = service.device().subscribe(match.second)
                match.device.answers = [HANG] * 100 if service is stuck else []
            return matches

        def play(matches: list[Match]) -> tuple[list[float], float]:
            """Each alert's delay, and the median time of a move."""
            starts, moves = [], []
            for match in matches:
                starts.append(time.monotonic())
                match.first.do(match.code, "guess", word="banjo", number=1)
                moves.append(time.monotonic() - starts[-1])
                time.sleep(max(0, 1 / MOVES_A_SECOND - moves[-1]))
            arrivals = (match.device.wait_for(1)["at"] for match in matches)
            return [at - start for at, start in zip(arrivals, starts, strict=True)], median(moves)

        hanging, worst = duels(stuck, round(HANGING * scale)), 0.0
        for name in ("no service hangs", f"{len(hanging)} alerts are due at a service that hangs"):
            matches = duels(good, round(GAMES * scale))
            for match in hanging if worst else []:
                match.first.guess(match.code, "banjo")
            for match in matches:  # Someone who was here a moment ago has to be looked for.
                match.second.view(match.code)
            cpu = cpu_seconds(sender)
            delays, move = play(matches)
            cpu = (cpu_seconds(sender) - cpu) / len(matches)
            worst = max(worst, *delays)
            print(
                f"{name}: an alert arrives after {median(delays):.2f} s, at worst "
                f"{max(delays):.2f} s; a move takes {move * 1000:.0f} ms; the sender's process "
                f"uses {cpu * 1000:.1f} ms for each"
            )
    return worst <= AIM_SECONDS


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _sweep() -> None:
    """All that a server or a worker looks for unasked, each second."""
    overdue.overdue_games()
    outbox.claim(20)


def _sweep_is_flat(scale: float) -> bool:
    Alert.objects.all().delete()
    device, costs = Subscription.objects.all()[0], []
    for size in (round(size * scale) for size in SIZES):
        while (missing := size - Game.objects.count()) > 0:
            games = fixtures.slow_games(min(missing, fixtures.BATCH))
            due_at = timezone.now() + timedelta(days=2)
            Alert.objects.bulk_create(
                Alert(subscription=device, topic=game.code, kind=Kind.DEADLINE, due_at=due_at)
                for game in games
            )
        fixtures.analyse()
        # Each beside a query that does not grow, to cancel changes in the machine's speed.
        pairs = [(_seconds(_sweep), _seconds(Heartbeat.objects.first)) for _ in range(SAMPLES)]
        costs.append(median(sweep / fixed for sweep, fixed in pairs))
        print(f"{size} slow games: a sweep takes {median(p[0] for p in pairs) * 1000:.2f} ms")
    print(f"the larger costs {costs[1] / costs[0]:.2f} times the smaller")
    return costs[1] / costs[0] <= AIM_RATIO


def _inbox_is_flat() -> bool:
    counts = []
    for size in (5, 100):
        user, browser = User.objects.create(username=f"inbox{size}"), Client(HTTP_HOST="localhost")
        fixtures.slow_games(size, player_of(user))
        browser.force_login(user)
        assert len(browser.get("/api/inbox").json()["games"]) == size
        with CaptureQueriesContext(connection) as queries:
            browser.get("/api/inbox")
        counts.append(len(queries))
        took = median(_seconds(partial(browser.get, "/api/inbox")) for _ in range(20))
        print(f"an inbox of {size} games: {counts[-1]} queries, {took * 1000:.0f} ms")
    return counts[0] == counts[1]


def run(scale: float) -> None:
    if not all([_alerts_leave_in_time(scale), _sweep_is_flat(scale), _inbox_is_flat()]):
        sys.exit("Missed an aim: see docs/benchmarks.md.")
