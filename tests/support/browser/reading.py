"""Tours are written in English. This finds their words on a page in another language."""

import html
import re
from difflib import SequenceMatcher
from functools import cache
from itertools import product

from tests.support.catalogues import PLACEHOLDER, TAG, forms, messages

# Fewer letters in common than this are chance.
LEAST_IN_COMMON = 6
LINK = re.compile(r"<a [^>]*>(.*?)</a>")


@cache
def translated(language, text, whole=False):
    """A pattern for the translations of the messages that `text`, a string or a pattern, means."""
    pairs = _pairs(language)
    if isinstance(text, re.Pattern):
        meant = [theirs for english, theirs in pairs if text.search(english)]
        start = r"^\s*" if text.pattern.startswith("^") else ""
        return re.compile("|".join([text.pattern, *(start + _pattern(one) for one in meant)]))
    meant = [theirs for english, theirs in pairs if english == text]
    meant = meant or [
        _with_numbers(theirs, values)
        for english, theirs in pairs
        if (values := _values_in(text, english))
    ]
    if not whole:
        meant += [theirs for english, theirs in pairs if text.lower() in english.lower()]
        meant = meant or _nearest(pairs, text)
    choices = "|".join(map(_pattern, [text, *meant]))  # A name is the same in any language.
    # Playwright, too, ignores case unless it is asked for the whole.
    return re.compile(rf"^\s*(?:{choices})\s*$") if whole else re.compile(choices, re.IGNORECASE)


@cache
def _pairs(language):
    return [
        (_plain(english), _plain(theirs))
        for message in messages(language)
        for pair in product(forms(message.id), forms(message.string))
        for english, theirs in [pair, *zip(*map(LINK.findall, pair), strict=False)]
        if theirs and re.search(r"[a-z]{2}", PLACEHOLDER.sub("", _plain(english)))
    ]


def _plain(text):
    return html.unescape(TAG.sub("", text)).replace("%%", "%")


def _pattern(text, value=".+", space=r"\s*"):
    words = (map(re.escape, re.split(r"\s+", part)) for part in PLACEHOLDER.split(text))
    return value.join(space.join(part) for part in words)


def _values_in(text, english):
    """What each placeholder of a message holds, if `text` could be that message."""
    found = "%(" in english and re.fullmatch(_pattern(english, "(.+?)", " "), text)
    return found and dict(zip(PLACEHOLDER.findall(english), found.groups(), strict=True))


def _with_numbers(message, values):
    """Any other value may be translated too."""
    for placeholder, value in values.items():
        if value.strip().isdigit():
            message = message.replace(placeholder, value.strip())
    return message


def _nearest(pairs, text):
    matcher = SequenceMatcher(b=text, autojunk=False)

    def in_common(english):
        matcher.set_seq1(PLACEHOLDER.sub("\0", english))
        return matcher.find_longest_match().size

    sizes = [in_common(english) for english, _ in pairs]
    most = max(*sizes, LEAST_IN_COMMON)
    return [theirs for (_, theirs), size in zip(pairs, sizes, strict=True) if size == most]
