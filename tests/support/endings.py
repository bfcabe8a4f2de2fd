"""Online games with a known starter, and the ways in which a last guess can end them."""

from datetime import timedelta

from django.utils import timezone

from games.models import Game


def begin(starter, second, words=("plumb", "clerk"), **options):
    """The starter is looking for the second word, and the other player for the first."""
    code = starter.create(**options)["code"]
    Game.objects.filter(code=code).update(starter=0)
    starter.lock(code, words[0])
    second.lock(code, words[1])
    starter.view(code)
    return code


def reach_the_last_guess(starter, second, **options):
    """The starter has solved in 2."""
    code = begin(starter, second, equal_turns=True, **options)
    for player, word in ((starter, "stare"), (second, "moist"), (starter, "clerk")):
        player.guess(code, word)
    return code


def draw(starter, second, **options):
    return second.guess(reach_the_last_guess(starter, second, **options), "plumb")["code"]


def run_out_of_time(code, looker):
    Game.objects.filter(code=code).update(deadline_at=timezone.now() - timedelta(seconds=1))
    assert looker.view(code)["result"]["forfeit"] == "time"
    return code
