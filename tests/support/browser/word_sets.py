"""Games in any language and length, set up through the API."""

from solver.lexicon import current_lexicon
from solver.word_sets import word_set
from tests.support.browser.boards import open_as
from tests.support.players import RemotePlayer

WIDE_AND_MARKED = "жшщюмфйдwmñäöü"


def widest_words(language, length, count):
    """Everyday words with the most wide letters, and letters with marks."""
    words = current_lexicon(word_set(language, length)).everyday
    return sorted(words, key=lambda word: -sum(c in WIDE_AND_MARKED for c in word))[:count]


def open_duel(person, language, length, secret, misses=(), **options):
    """It is the browser's turn, after both have guessed `misses`. Both locked `secret`."""
    me, friend = RemotePlayer(person.url), RemotePlayer(person.url)
    code = me.create(language=language, length=length, **options)["code"]
    me.lock(code, secret)
    they_start = friend.lock(code, secret)["your_turn"]
    if they_start:
        spare = current_lexicon(word_set(language, length)).everyday
        friend.guess(code, next(word for word in spare if word not in {secret, *misses}))
    for word in misses:
        me.guess(code, word), friend.guess(code, word)
    person.friend = friend
    return open_as(person, me, code)
