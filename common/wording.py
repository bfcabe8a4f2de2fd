"""Lists, numbers, dates and lengths of time, in the language of whoever is reading.

static/js/lib/format.js does the same for scripts, and one table tests both.
"""

import math
import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from typing import Literal

from babel import Locale
from babel.dates import format_date, format_skeleton, format_timedelta
from babel.lists import format_list
from babel.numbers import format_decimal
from django.conf import settings
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import (
    get_language,
    get_language_from_request,
    npgettext,
    pgettext,
    to_locale,
)

SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=count) for count in (1, 60, 60 * 60, 24 * 60 * 60))
# The least time that is counted in each. Three days begin as "71 hours", not "2 days".
_DAYS_FROM, _HOURS_FROM = 3 * DAY, 2 * HOUR
# CLDR's names for the fields of a date. It knows each language's order and punctuation.
_SKELETONS = {
    "day": "MMMMd",
    "short day": "MMMd",
    "short date": "yMMMd",
    "month": "yMMMM",
    "short month": "MMM",
    "short weekday": "E",
}
# A conjunction that changes, as in "A e I". Browsers know this, but it is not in CLDR or Babel.
_BEFORE_ITS_OWN_SOUND = {"es": [("y", "[ií]|h[ií](?![ae])", "e"), ("o", "h?[oó]", "u")]}


@cache
def _locale_of(language: str) -> Locale:
    return Locale.parse("en_GB" if language == "en" else to_locale(language))


def _locale() -> Locale:
    return _locale_of(get_language() or "en")


def listed(items: Iterable[object]) -> str:
    """As in "K, E and R"."""
    return _joined(items, "standard")


def alternatives(items: Iterable[object]) -> str:
    """As in "K, E or R"."""
    return _joined(items, "or")


def _joined(items: Iterable[object], style: Literal["standard", "or"]) -> str:
    parts = [*map(str, items)]
    text = format_list(parts, style, _locale())
    for usual, sound, other in _BEFORE_ITS_OWN_SOUND.get(_locale().language, ()):
        if len(parts) > 1 and re.match(rf"(?i)\W*(?:{sound})", last := parts[-1]):
            start, found, _ = text.rpartition(f" {usual} {last}")
            text = f"{start} {other} {last}" if found else text
    return text


def colon() -> str:
    """Between a label and what follows it."""
    # Translators: give a space before it, if the language has one.
    return pgettext("after a label", ":")


def figure(number: float) -> str:
    """With the language's marks for thousands and decimals."""
    return format_decimal(number, locale=_locale())


def in_words(number: int) -> str:
    """A small count of letters, as in "a five-letter word"."""
    # Translators: give the digit, unless one word suits every sentence that counts letters.
    words = {
        1: pgettext("count of letters", "one"),
        2: pgettext("count of letters", "two"),
        3: pgettext("count of letters", "three"),
        4: pgettext("count of letters", "four"),
        5: pgettext("count of letters", "five"),
        6: pgettext("count of letters", "six"),
        7: pgettext("count of letters", "seven"),
        8: pgettext("count of letters", "eight"),
    }
    return words.get(number, str(number))


def ordinal(place: int) -> str:
    """A place in a ranking."""
    last = 0 if place % 100 in {11, 12, 13} else place % 10
    if place == 1:
        return pgettext("first place", "1st")
    if last == 1:
        return pgettext("place ending in 1", "%(place)sst") % {"place": place}
    if last == 2:
        return pgettext("place ending in 2", "%(place)snd") % {"place": place}
    if last == 3:
        return pgettext("place ending in 3", "%(place)srd") % {"place": place}
    return pgettext("any other place", "%(place)sth") % {"place": place}


def language_name(code: str) -> str:
    """As it is written inside a sentence, which in most languages is in lower case."""
    return str(_locale().languages.get(code, code))


def own_name(code: str) -> str:
    """A language as its speakers write it, so that they can find it on a page they cannot read."""
    return capfirst(Locale.parse(to_locale(code)).display_name or code)


def language_asked_for(accept_language: str, cookie: str = "") -> str:
    """The page language that Django would take from a request with these, or else English."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: cookie} if cookie else {}
    return get_language_from_request(request)


def written_date(day: date, form: str = "date") -> str:
    """`form` is "date" (2 January 2027), "weekday", "weekday and date" or one of `_SKELETONS`."""
    if form == "date":
        return format_date(day, "long", _locale())
    if form.startswith("weekday"):
        rest = written_date(day, "day" if form == "weekday" else "date")
        parts = {"weekday": format_date(day, "cccc", _locale()), "date": rest}
        return pgettext("Saturday 2 January", "%(weekday)s %(date)s") % parts
    return format_skeleton(_SKELETONS[form], day, locale=_locale())


def ago(since: timedelta) -> str:
    """As in "3 hours ago"."""
    return format_timedelta(-max(since, MINUTE), threshold=1, add_direction=True, locale=_locale())


def left_in_words(left: timedelta) -> str:
    """The time in which something must be done. There is at least this much."""
    if left >= _DAYS_FROM:
        count = left // DAY
        text = npgettext("time left", "%(count)s day", "%(count)s days", count)
    elif left >= _HOURS_FROM:
        count = left // HOUR
        text = npgettext("time left", "%(count)s hour", "%(count)s hours", count)
    elif left >= MINUTE:
        count = left // MINUTE
        text = npgettext("time left", "%(count)s minute", "%(count)s minutes", count)
    else:
        return pgettext("time left", "under a minute")
    return text % {"count": count}


def wait_in_words(wait: timedelta) -> str:
    """The time until something can be done, as it follows "in". It takes no longer than this."""
    if wait >= _DAYS_FROM:
        count = math.ceil(wait / DAY)
        text = npgettext("after “in”", "%(count)s day", "%(count)s days", count)
    elif wait >= _HOURS_FROM:
        count = math.ceil(wait / HOUR)
        text = npgettext("after “in”", "%(count)s hour", "%(count)s hours", count)
    elif wait >= MINUTE:
        count = math.ceil(wait / MINUTE)
        text = npgettext("after “in”", "%(count)s minute", "%(count)s minutes", count)
    else:
        count = max(1, math.ceil(wait / SECOND))
        text = npgettext("after “in”", "%(count)s second", "%(count)s seconds", count)
    return text % {"count": count}
