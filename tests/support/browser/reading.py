"""Tours are written in English. This finds their words on a page in another language."""

import html
import re
from difflib import SequenceMatcher
from functools import cache

from tests.support.catalogues import PLACEHOLDER, TAG, forms, messages

# Fewer letters in common than this are chance.
LEAST_IN_COMMON = 6


@cache
def translated(language, text, whole=False):
    """A pattern for the translations of the messages that `text`, a string or a pattern, means."""
    pairs = _pairs(language)
    if isinstance(text, re.Pattern):
        meant = [theirs for english, theirs in pairs if text.search(english)]
        start = r"^\s*" if text.pattern.startswith("^") else ""
        return re.compile("|".join([text.pattern, *(start + _pattern(one) for one in meant)]))
    meant = [theirs for english, theirs in pairs if english == text]
    meant = meant or [theirs for english, theirs in pairs if _could_be(english, text)]
    if not whole:
        meant += [theirs for english, theirs in pairs if text.lower() in english.lower()]
        meant = meant or _nearest(pairs, text)
    choices = "|".join(map(_pattern, [text, *meant]))  # A name is the same in any language.
    return re.compile(rf"^\s*(?:{choices})\s*$" if whole else choices)


@cache
def _pairs(language):
    return [
        (_plain(english), _plain(theirs))
        for message in messages(language)
        for english in forms(message.id)
        for theirs in forms(message.string)
        if theirs and re.search(r"[a-z]{2}", PLACEHOLDER.sub("", english))
    ]


def _plain(text):
    return html.unescape(TAG.sub("", text)).replace("%%", "%")


def _pattern(text):
    words = (map(re.escape, re.split(r"\s+", part)) for part in PLACEHOLDER.split(text))
    return ".+".join(r"\s*".join(part) for part in words)


def _could_be(english, text):
    return "%(" in english and re.fullmatch(_pattern(english), text)


def _nearest(pairs, text):
    matcher = SequenceMatcher(b=text, autojunk=False)

    def in_common(english):
        matcher.set_seq1(PLACEHOLDER.sub("\0", english))
        return matcher.find_longest_match().size

    sizes = [in_common(english) for english, _ in pairs]
    most = max(*sizes, LEAST_IN_COMMON)
    return [theirs for (_, theirs), size in zip(pairs, sizes, strict=True) if size == most]
