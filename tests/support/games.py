"""Games played in this process, up to the point that a test needs."""

from games.models import Seat
from solver.lexicon import current_lexicon
from tests.support.players import MISSES, Match


def win_in(guesses, winner, loser):
    match = Match(winner, loser)
    if match.first is loser:
        loser.guess(match.code, "abbey")
    for word in MISSES[: guesses - 1]:
        winner.guess(match.code, word)
        loser.guess(match.code, word)
    winner.guess(match.code, "clerk")
    return match.code


def start_computer_game(player, level=2, secret="plumb"):
    code = player.create("computer", level=level)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret="clerk")
    player.lock(code, secret)
    return code


def play_until_the_end(player, code):
    for word in MISSES + list(current_lexicon().words[:30]):
        if (view := player.guess(code, word))["status"] != "playing":
            return view
    raise AssertionError("The computer never won")
