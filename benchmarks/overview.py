"""The admin's first page at 10,000 games and at 100,000: python -m benchmarks.overview"""

import time
import warnings
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from django.db import connection
from django.test import Client

from benchmarks.site import throwaway_site

STORED = (10_000, 100_000)
SAMPLES = 40
# Reads no game. Each sample is divided by one of these, so that the machine's drift cancels out.
YARDSTICK = "/how-to-play"


def spent() -> float:
    """Processor seconds, with those of this connection's PostgreSQL process. That needs Linux."""
    if connection.vendor != "postgresql":
        return time.process_time()
    connection.ensure_connection()
    figures = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
    return time.process_time() + int(figures.split()[0]) / 1e9


def cost(client: Client, expected: str) -> tuple[float, float]:
    """The page's median, in milliseconds and in yardsticks."""

    def seconds(path: str, words: str = "") -> float:
        start = spent()
        assert words in client.get(path).text
        return spent() - start

    samples = [(seconds("/admin/", expected), seconds(YARDSTICK)) for _ in range(SAMPLES)]
    return 1000 * median(page for page, _ in samples), median(a / b for a, b in samples)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--stack", choices=["embedded", "services"], default="embedded")
    warnings.filterwarnings("ignore", "No directory at")
    with throwaway_site(services=parser.parse_args().stack == "services"):
        from accounts.models import User
        from benchmarks.load import fixtures
        from games.models import Game
        from hosting import totals

        client = Client(SERVER_NAME="localhost")
        client.force_login(User.objects.create_superuser("operator"))
        uncounted, counted = [], []
        for stored in STORED:
            fixtures.finished_games(stored - Game.objects.count(), guesses_each=1)
            uncounted.append(cost(client, "still being counted"))
            guesses, start = totals.guesses_left().count(), spent()
            totals.count_everything()
            print(f"Counting {guesses:,} guesses: {spent() - start:.1f} s")
            counted.append(cost(client, f"have played {stored:,} games"))
    for name, (few, many) in {"Before they are counted": uncounted, "After": counted}.items():
        print(f"{name}: {few[0]:.1f} to {many[0]:.1f} ms; {many[1] / few[1]:.2f} times")


if __name__ == "__main__":
    main()
