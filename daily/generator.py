"""Making a day's challenge. Beat and the first visitor both come through `challenge_for`."""

import random
from datetime import date, timedelta

from django.db import transaction
from django.utils.crypto import salted_hmac

from common import postgres
from daily.models import Challenge
from daily.series import DUEL, Series
from games.editions import current_edition
from games.models import Edition
from solver.computer import play_out
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC

NO_REPEAT_WITHIN = timedelta(days=5 * 366)
# Neither daily has a word of the other from this near, in either role.
NEARBY = timedelta(days=60)
COMPUTER_LEVEL = 2
COMPUTER_NEEDS = range(9, 14)


def challenge_for(day: date, series: Series = DUEL) -> Challenge:
    stored = Challenge.objects.filter(date=day, rules=series.rules)
    if challenge := stored.first():
        return challenge
    postgres.allow(postgres.LONG_WORK)  # The computer plays its game under the lock.
    with transaction.atomic():
        # One generator at a time, or two days made together could draw the same word.
        edition = Edition.objects.select_for_update(no_key=True).get(pk=current_edition(CLASSIC))
        return stored.first() or _generate(day, series, edition)


def _generate(day: date, series: Series, edition: Edition) -> Challenge:
    # Keyed with the site's secret: the same whoever asks first, and not to be had from the source.
    rng = random.Random(salted_hmac(series.page, day.isoformat(), algorithm="sha256").digest())
    others = Challenge.objects.filter(date__range=(day - NEARBY, day + NEARBY))
    pairs = others.exclude(rules=series.rules).values_list("word_to_find", "players_word")
    taken = {word for pair in pairs for word in pair}
    words = [word for word in current_lexicon(CLASSIC).everyday if word not in taken]
    word_to_find = rng.choice(_unused(words, day, series))
    moves = [] if series.is_puzzle else _computer_game(words, word_to_find, rng)
    return Challenge.objects.create(
        date=day,
        rules=series.rules,
        edition=edition,
        word_to_find=word_to_find,
        players_word=moves[-1] if moves else "",
        computer_moves=" ".join(moves),
    )


def _computer_game(secrets: list[str], word_to_find: str, rng: random.Random) -> list[str]:
    moves: list[str] = []
    while len(moves) not in COMPUTER_NEEDS or word_to_find in moves:
        secret, seed = rng.choice(secrets), rng.getrandbits(63)
        moves = [
            m.word for m in play_out(current_lexicon(CLASSIC), COUNTS, COMPUTER_LEVEL, secret, seed)
        ]
    return moves


def _unused(words: list[str], day: date, series: Series) -> list[str]:
    """Those that this daily has not used within five years either way."""
    window = (day - NO_REPEAT_WITHIN, day + NO_REPEAT_WITHIN)
    nearby = Challenge.objects.filter(rules=series.rules, date__range=window)
    distances = sorted(
        (abs(d - day), word) for d, word in nearby.values_list("date", "word_to_find")
    )
    nearest = {word: distance for distance, word in reversed(distances)}
    # Only a gap in the middle of some seven years of days can find every word taken.
    return [w for w in words if w not in nearest] or [max(words, key=nearest.__getitem__)]
