"""Making a day's challenge. Beat and the first visitor both come through `challenge_for`."""

import random
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common import postgres
from daily.models import Challenge
from daily.series import DUEL, Series, dailies_in
from games.editions import current_edition
from games.models import Edition
from games.rulings import dealable
from solver.computer import play_out
from solver.lexicon import Lexicon, current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import DEFAULT_LANGUAGE, WordSet

NO_REPEAT_WITHIN = timedelta(days=5 * 366)
# A word comes back sooner in a language that has few, or the last ones could be worked out.
SPARE_WORDS = 400
# Neither daily of a language has a word of the other from this near, in either role.
NEARBY = timedelta(days=60)
COMPUTER_LEVEL = 2
COMPUTER_NEEDS = range(9, 14)
MOST_GAMES_TRIED = 200
# A day that opens sooner than this keeps its words, or a player could begin it in mid-redraw.
TIME_TO_REDRAW = timedelta(minutes=1)


def challenge_for(day: date, series: Series = DUEL) -> Challenge:
    stored = Challenge.objects.filter(date=day, rules=series.rules, language=series.language)
    if challenge := stored.first():
        return challenge
    postgres.allow(postgres.LONG_WORK)  # The computer plays its game under the lock.
    with transaction.atomic():
        edition = _lock_edition(series.word_set)
        return stored.first() or _generate(day, series, edition)


def redraw(word: str, word_set: WordSet, **kwargs: Any) -> None:
    """Take a stopped word out of the days that are prepared, and not yet open anywhere."""
    dailies = [one for one in dailies_in(word_set.language.code) if one.word_set == word_set]
    if not dailies:
        return
    postgres.allow(postgres.LONG_WORK)
    edition = _lock_edition(word_set)
    for series in dailies:
        ahead = Challenge.objects.filter(
            Q(word_to_find=word) | Q(players_word=word),
            rules=series.rules,
            language=series.language,
            date__gt=series.newest_day(timezone.now() + TIME_TO_REDRAW),
            attempt=None,
        )
        for day in ahead.order_by("date").values_list("date", flat=True):
            _generate(day, series, edition)


def _lock_edition(word_set: WordSet) -> Edition:
    """One generator at a time, or two days could draw the same word, or one miss a new ruling."""
    return Edition.objects.select_for_update(no_key=True).get(pk=current_edition(word_set))


def _generate(day: date, series: Series, edition: Edition) -> Challenge:
    # Keyed with the site's secret: the same whoever asks first, and not to be had from the source.
    salt = series.page + ("" if series.language == DEFAULT_LANGUAGE else f" {series.language}")
    rng = random.Random(salted_hmac(salt, day.isoformat(), algorithm="sha256").digest())
    lexicon = current_lexicon(series.word_set)
    pool = dealable(lexicon)
    others = _within(NEARBY, day, series.language)
    pairs = others.exclude(rules=series.rules).values_list("word_to_find", "players_word")
    taken = {word for pair in pairs for word in pair}
    words = [word for word in pool if word not in taken]
    if len(words) <= 1:  # A duel needs two, so a very short list is shared with the other daily.
        words = list(pool)
    word_to_find = rng.choice(_unused(words, day, series, _rest_among(len(pool))))
    moves = [] if series.is_puzzle else _computer_game(lexicon, words, word_to_find, rng)
    drawn = {
        "edition": edition,
        "word_to_find": word_to_find,
        "players_word": moves[-1] if moves else "",
        "computer_moves": " ".join(moves),
    }
    # A day that is redrawn keeps its row, so the admin cannot tell that it had the stopped word.
    return Challenge.objects.update_or_create(
        date=day, rules=series.rules, language=series.language, defaults=drawn
    )[0]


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
    nearby = _within(rest, day, series.language).filter(rules=series.rules).exclude(date=day)
    distances = sorted(
        (abs(d - day), word) for d, word in nearby.values_list("date", "word_to_find")
    )
    nearest = {word: distance for distance, word in reversed(distances)}
    # Only a gap in the middle of years of stored days can find every word taken.
    return [w for w in words if w not in nearest] or [max(words, key=nearest.__getitem__)]
