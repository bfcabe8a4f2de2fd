"""Reading what a player has earned, and games that earn something."""

from achievements.models import Scan, Step
from games.models import Seat


def earned(player):
    """When each was earned, by key."""
    listed = player.me()["achievements"]
    by_key = {one["key"]: one["earned_at"] for one in listed}
    assert len(by_key) == len(listed)
    return by_key


def begun(player):
    """The key of each that has a step."""
    return {one["key"] for one in player.get("/profile/export").json()["achievements"]}


def announced(view):
    return {one["key"] for one in view.get("achievements", [])}


def forget_everything():
    """As on a site that has just been upgraded."""
    Step.objects.all().delete()
    Scan.objects.all().delete()


def deal(player, mode="solo", word="clerk", **options):
    code = player.create(mode, **{"rules": "counts"} | options)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret=word)
    if mode == "computer":
        player.lock(code, "xylyl")
    return code


def find(player, *misses, word="clerk", **options):
    """Returns the result's view."""
    code = deal(player, word=word, **options)
    return [player.guess(code, guess) for guess in (*misses, word)][-1]
