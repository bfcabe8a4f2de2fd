"""The daily's page with 10 attempts, then with 100,000: python -m benchmarks.daily_chart"""

import time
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


def relative_cost(client: Client) -> float:
    """The page's time over that of a page with no data, taken in turn so that load cancels out."""

    def seconds(path: str, expected: bytes) -> float:
        start = time.perf_counter()
        assert expected in client.get(path).content
        return time.perf_counter() - start

    return median(
        seconds("/daily", b"so far") / seconds("/how-to-play", b"APPLE") for _ in range(300)
    )


def main() -> None:
    with throwaway_site():
        from daily.models import Challenge

        client = Client(SERVER_NAME="localhost")
        code = client.post("/api/daily", {}, "application/json").json()["code"]
        guess = {"type": "guess", "word": Challenge.objects.get().word_to_find, "number": 1}
        client.post(f"/api/games/{code}/commands", guess, "application/json")
        add_attempts(9)
        few = relative_cost(client)
        add_attempts(99_990)
        many = relative_cost(client)
    print(f"With 100,000 attempts the page takes {many / few:.2f} times as long as with 10.")


if __name__ == "__main__":
    main()
