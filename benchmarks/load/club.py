"""A club's page for 3 members, and for 200 who have all played Daily Colours for a year."""

import time
from datetime import timedelta
from statistics import median

from django.db import connection
from django.test.utils import CaptureQueriesContext, setup_test_environment
from django.utils import timezone

from clubs import models
from config.static_files import prepare_static_files
from tests.support.dailies import begin, win
from tests.support.groups import Club
from tests.support.histories import fill_club
from tests.support.players import LocalPlayer

MEMBERS, DAYS, REPEATS = 200, 365, 21


def _measure(player: LocalPlayer, page: str) -> tuple[int, float]:
    """Its queries, and its median time."""
    seconds = []
    for _ in range(REPEATS):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            assert player.get(page).status_code == 200
            seconds.append(time.perf_counter() - start)
    return len(queries), median(seconds)


def run(scale: float) -> None:
    setup_test_environment()
    prepare_static_files()
    players = [LocalPlayer() for _ in range(3)]
    club = Club(*players)
    models.Club.objects.update(first_day=timezone.now().date() - timedelta(days=7))
    for player in players:
        win(player, begin(player, rules="colours"))
    pages = [club.page, f"{club.page}/weeks"]
    small = [_measure(players[0], page) for page in pages]
    fill_club(club.code, MEMBERS - len(players), round(DAYS * scale))
    connection.cursor().execute("ANALYZE")
    for page, (queries, seconds) in zip(pages, small, strict=True):
        more, longer = _measure(players[0], page)
        print(
            f"{page}: {queries} queries in {seconds * 1000:.0f} ms, then {more} in "
            f"{longer * 1000:.0f} ms, which is {longer / seconds:.1f} times as long"
        )
