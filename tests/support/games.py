"""Games played in this process, up to the point that a test needs."""

from django.utils import timezone

from games.models import Game, Guess, Seat
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC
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


def add_misses(match, length):
    """Stores so many wrong guesses for each side. Returns the words that they are the first of."""
    seats = Game.objects.get(code=match.code).seats.order_by("index")
    secrets = [seat.secret for seat in seats]
    misses = [word for word in current_lexicon(CLASSIC).everyday if word not in secrets]
    Guess.objects.bulk_create(
        Guess(
            seat=seat,
            number=number,
            made_at=timezone.now(),
            word=word,
            clue=COUNTS.clue(word, secrets[1 - seat.index]),
        )
        for seat in seats
        for number, word in enumerate(misses[:length], start=1)
    )
    return misses


def start_computer_game(player, level=2, secret="plumb"):
    code = player.create("computer", level=level)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret="clerk")
    player.lock(code, secret)
    return code


def play_until_the_end(player, code):
    for word in MISSES + list(current_lexicon(CLASSIC).words[:30]):
        if (view := player.guess(code, word))["status"] != "playing":
            return view
    raise AssertionError("The computer never won")
