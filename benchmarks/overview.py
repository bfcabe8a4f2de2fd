"""The admin's first page at 10,000 games and at 100,000: python -m benchmarks.overview"""

import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from django.db import connection, transaction
from django.test import Client

from benchmarks.site import throwaway_site

STORED = (10_000, 100_000)
SAMPLES = 20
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


def add_games(first: int, last: int) -> None:
    """Copies of the first game, each with a new player. As models they would take minutes."""
    from accounts.models import Player
    from games.models import Game, Guess, Seat

    copies = [
        (Player, 1, {"id": "n + 1"}),
        (Game, 1, {"id": "n", "code": "CAST(n AS TEXT)"}),
        (Seat, 1, {"id": "2 * n - 1", "game_id": "n", "player_id": "n + 1"}),
        (Seat, 2, {"id": "2 * n", "game_id": "n"}),
        (Guess, 1, {"id": "n", "seat_id": "2 * n - 1"}),
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        for model, original, own in copies:
            table, names = model._meta.db_table, [f.attname for f in model._meta.concrete_fields]
            columns = ", ".join(f'"{name}"' for name in names)
            values = ", ".join(own.get(name, f'"{name}"') for name in names)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) WITH RECURSIVE numbers (n) AS "
                f"(SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last}) "
                f"SELECT {values} FROM numbers, {table} WHERE id = {original}"
            )
            if connection.vendor == "postgresql":
                cursor.execute(f"ANALYZE {table}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--stack", choices=["embedded", "services"], default="embedded")
    with throwaway_site(services=parser.parse_args().stack == "services"):
        from accounts.models import User
        from games.models import Game
        from hosting import totals
        from hosting.models import Bookmark, DaysPlayed, Total

        client = Client(SERVER_NAME="localhost")
        code = client.post("/api/games", {"mode": "solo"}, "application/json").json()["code"]
        guess = {"type": "guess", "word": "banjo", "number": 1}
        client.post(f"/api/games/{code}/commands", guess, "application/json")
        client = Client(SERVER_NAME="localhost")
        client.force_login(User.objects.create_superuser("operator"))
        client.get("/api/me")  # That makes the operator's player, before the copies take ids.
        uncounted, counted = [], []
        for stored in STORED:
            add_games(Game.objects.count() + 1, stored)
            for model in (Bookmark, DaysPlayed, Total):  # As just after an upgrade.
                model.objects.all().delete()
            uncounted.append(cost(client, "still being counted"))
            guesses, start = totals.guesses_left().count(), spent()
            totals.count_everything()
            print(f"Counting {guesses:,} guesses: {spent() - start:.1f} s")
            counted.append(cost(client, f"have played {stored:,} games"))
    for name, (few, many) in {"Before they are counted": uncounted, "After": counted}.items():
        print(f"{name}: {few[0]:.1f} to {many[0]:.1f} ms; {many[1] / few[1]:.2f} times")


if __name__ == "__main__":
    main()
