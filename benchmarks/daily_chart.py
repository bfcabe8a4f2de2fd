"""The daily's page with 10 attempts, then with 100,000: python -m benchmarks.daily_chart"""

import time
import warnings
from statistics import median

from django.test import Client

from benchmarks.site import throwaway_site


def add_attempts(count: int) -> None:
    from accounts.models import Player
    from daily.models import Attempt, Challenge, Tally
    from games.models import Game

    challenge, model, start = (
        Challenge.objects.get(),
        Game.objects.values()[0],
        Game.objects.count(),
    )
    players = Player.objects.bulk_create(Player() for _ in range(count))
    games = Game.objects.bulk_create(
        Game(**{**model, "id": None, "code": f"{start + n:08}"}) for n in range(count)
    )
    Attempt.objects.bulk_create(
        Attempt(challenge=challenge, player=player, game=game, completed_the_day=True)
        for player, game in zip(players, games, strict=True)
    )
    for score in range(4, 14):
        Tally.objects.update_or_create(
            challenge=challenge, score=score, defaults={"players": (start + count) // 10}
        )


def page_milliseconds(client: Client) -> float:
    times = []
    for _ in range(200):
        start = time.perf_counter()
        assert b"You are in" in client.get("/daily").content
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


def main() -> None:
    warnings.filterwarnings("ignore", "No directory at")
    with throwaway_site():
        from daily.models import Challenge

        client = Client(SERVER_NAME="localhost")
        code = client.post("/api/daily", {}, "application/json").json()["code"]
        guess = {"type": "guess", "word": Challenge.objects.get().word_to_find, "number": 1}
        client.post(f"/api/games/{code}/commands", guess, "application/json")
        add_attempts(9)
        few = page_milliseconds(client)
        add_attempts(99_990)
        many = page_milliseconds(client)
    print(f"10 attempts: {few:.1f} ms. 100,000 attempts: {many:.1f} ms. Ratio {many / few:.2f}")


if __name__ == "__main__":
    main()
