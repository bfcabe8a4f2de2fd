"""Making a day's challenge. Beat and the first visitor both come through `challenge_for`."""

import random
from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from common import postgres
from daily.models import Challenge
from daily.series import DUEL, Series
from games.editions import current_edition
from games.models import Edition
from solver.computer import play_out
from solver.lexicon import Lexicon, current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import DEFAULT_LANGUAGE

NO_REPEAT_WITHIN = timedelta(days=5 * 366)
# A word comes back sooner in a language that has few, or the last ones could be worked out.
SPARE_WORDS = 400
# Neither daily of a language has a word of the other from this near, in either role.
NEARBY = timedelta(days=60)
COMPUTER_LEVEL = 2
COMPUTER_NEEDS = range(9, 14)
MOST_GAMES_TRIED = 200


def challenge_for(day: date, series: Series = DUEL) -> Challenge:
    stored = Challenge.objects.filter(date=day, rules=series.rules, language=series.language)
    if challenge := stored.first():
        return challenge
    postgres.allow(postgres.LONG_WORK)  # The computer plays its game under the lock.
    with transaction.atomic():
        # One generator at a time, or two days made together could draw the same word.
        digest = current_edition(series.word_set)
        edition = Edition.objects.select_for_update(no_key=True).get(pk=digest)
        return stored.first() or _generate(day, series, edition)


def _generate(day: date, series: Series, edition: Edition) -> Challenge:
    # Keyed with the site's secret: the same whoever asks first, and not to be had from the source.
    salt = series.page + ("" if series.language == DEFAULT_LANGUAGE else f" {series.language}")
    rng = random.Random(salted_hmac(salt, day.isoformat(), algorithm="sha256").digest())
    lexicon = current_lexicon(series.word_set)
    others = _within(NEARBY, day, series.language)
    pairs = others.exclude(rules=series.rules).values_list("word_to_find", "players_word")
    taken = {word for pair in pairs for word in pair}
    words = [word for word in lexicon.everyday if word not in taken]
    if len(words) <= 1:  # A duel needs two, so a very short list is shared with the other daily.
        words = list(lexicon.everyday)
    word_to_find = rng.choice(_unused(words, day, series, _rest_among(len(lexicon.everyday))))
    moves = [] if series.is_puzzle else _computer_game(lexicon, words, word_to_find, rng)
    return Challenge.objects.create(
        date=day,
        rules=series.rules,
        language=series.language,
        edition=edition,
        word_to_find=word_to_find,
        players_word=moves[-1] if moves else "",
        computer_moves=" ".join(moves),
    )


def _computer_game(
    lexicon: Lexicon, secrets: list[str], word_to_find: str, rng: random.Random
) -> list[str]:
    """The first of the right length or, with words that never make one, the nearest to it."""

    def faults(moves: list[str]) -> tuple[bool, int]:
        return word_to_find in moves, min(abs(len(moves) - needed) for needed in COMPUTER_NEEDS)

    games = []
    for _ in range(MOST_GAMES_TRIED):
        secret, seed = rng.choice(secrets), rng.getrandbits(63)
        games.append([m.word for m in play_out(lexicon, COUNTS, COMPUTER_LEVEL, secret, seed)])
        if not any(faults(games[-1])):
            break
    return min(games, key=faults)


def _within(span: timedelta, day: date, language: str) -> QuerySet[Challenge]:
    return Challenge.objects.filter(language=language, date__range=(day - span, day + span))


def _rest_among(words: int) -> timedelta:
    """How long a word waits before it may come again."""
    return min(NO_REPEAT_WITHIN, timedelta(days=max(words - SPARE_WORDS, words // 2)))


def _unused(words: list[str], day: date, series: Series, rest: timedelta) -> list[str]:
    """Those that this daily has not used within `rest`, either way."""
    nearby = _within(rest, day, series.language).filter(rules=series.rules)
    distances = sorted(
        (abs(d - day), word) for d, word in nearby.values_list("date", "word_to_find")
    )
    nearest = {word: distance for distance, word in reversed(distances)}
    # Only a gap in the middle of years of stored days can find every word taken.
    return [w for w in words if w not in nearest] or [max(words, key=nearest.__getitem__)]
