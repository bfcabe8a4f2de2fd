"""Making a day's challenge. Beat and the first visitor both come through `challenge_for`."""

import random
from datetime import date, timedelta

from django.db import transaction
from django.utils.crypto import salted_hmac

from daily.models import Challenge
from games.editions import current_edition
from games.models import Edition
from solver.computer import play_out
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS

NO_REPEAT_WITHIN = timedelta(days=5 * 366)
COMPUTER_LEVEL = 2
COMPUTER_NEEDS = range(9, 14)


def challenge_for(day: date) -> Challenge:
    stored = Challenge.objects.filter(date=day, rules=COUNTS.name)
    if challenge := stored.first():
        return challenge
    with transaction.atomic():
        # One generator at a time, or two days made together could draw the same word.
        edition = Edition.objects.select_for_update(no_key=True).get(pk=current_edition())
        return stored.first() or _generate(day, edition)


def _generate(day: date, edition: Edition) -> Challenge:
    # Keyed with the site's secret: the same whoever asks first, and not to be had from the source.
    rng = random.Random(salted_hmac("daily", day.isoformat(), algorithm="sha256").digest())
    lexicon = current_lexicon()
    word_to_find = rng.choice(_unused_words(day))
    moves: list[str] = []
    while len(moves) not in COMPUTER_NEEDS or word_to_find in moves:
        secret = rng.choice(lexicon.everyday)
        played = play_out(lexicon, COUNTS, COMPUTER_LEVEL, secret, rng.getrandbits(63))
        moves = [move.word for move in played]
    return Challenge.objects.create(
        date=day,
        rules=COUNTS.name,
        edition=edition,
        word_to_find=word_to_find,
        players_word=moves[-1],
        computer_moves=" ".join(moves),
    )


def _unused_words(day: date) -> list[str]:
    """The everyday words not used within five years either way."""
    window = (day - NO_REPEAT_WITHIN, day + NO_REPEAT_WITHIN)
    nearby = Challenge.objects.filter(rules=COUNTS.name, date__range=window)
    distances = sorted(
        (abs(d - day), word) for d, word in nearby.values_list("date", "word_to_find")
    )
    nearest = {word: distance for distance, word in reversed(distances)}
    everyday = current_lexicon().everyday
    # Only a gap in the middle of some seven years of days can find every word taken.
    return [w for w in everyday if w not in nearest] or [max(everyday, key=nearest.__getitem__)]
