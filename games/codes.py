"""The codes of rooms, groups and word lists, and those that link a guest's devices."""

import re
import secrets
from urllib.parse import unquote

from solver.spelling import normalise

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell anything with.
ALPHABET = "234679CDFHJKMNPQRTWXY"
LENGTH = 8
# The first letter of each kind of group's code. No room's has one of these, so none can collide.
CLUB, RACE, QUIZ = "A", "E", "U"
# Over 52 bits, since a guess at one of these is a guess at them all, from any number of addresses.
LINK_LENGTH = 12
# Over 70 bits, since a list's code shows its words to anyone, for as long as it is kept.
LIST_LENGTH = 16

_HYPHENS = re.compile("[-\u2010-\u2015\u2212]")
# What a sentence or a chat app's markup leaves stuck to either end.
_PUNCTUATION = re.compile(r"^[\W_]+|(?<![\W_])[\W_]+$")
_IN_A_LINK = re.compile(
    r"/(?:g|club|race|quiz)/([a-z0-9]{4}-?[a-z0-9]{4})(?![a-z0-9])", re.IGNORECASE | re.ASCII
)
_IN_A_FRAGMENT = re.compile(r"/link(?:\?[^#\s]*)?#([\w-]+)", re.IGNORECASE)
_IN_A_LISTS_LINK = re.compile(r"/list/([a-z0-9]+)", re.IGNORECASE | re.ASCII)
_LOOK_ALIKES = str.maketrans("ZG", "26")


def new_code(initial: str = "") -> str:
    return initial + _random(LENGTH - len(initial))


def read_code(text: str) -> str | None:
    """The code in what someone typed or pasted: a bare code, or any text with an invite link."""
    link = _IN_A_LINK.search(unquote(text))
    code = _PUNCTUATION.sub("", _HYPHENS.sub("", normalise(link[1] if link else text))).upper()
    return code if len(code) == LENGTH and code.isascii() and code.isalnum() else None


def new_link_code() -> str:
    return _random(LINK_LENGTH)


def read_link_code(text: str) -> str | None:
    """The same, for a code that links a device."""
    text = unquote(text)
    link = _IN_A_FRAGMENT.search(text)
    code = "".join(filter(str.isalnum, normalise(link[1] if link else text)))
    code = code.upper().translate(_LOOK_ALIKES)
    return code if len(code) == LINK_LENGTH and set(code) <= set(ALPHABET) else None


def new_list_code() -> str:
    return _random(LIST_LENGTH)


def read_list_code(text: str) -> str | None:
    """The same, for a word list's."""
    link = _IN_A_LISTS_LINK.search(unquote(text))
    code = _PUNCTUATION.sub("", link[1] if link else text).upper()
    return code if len(code) == LIST_LENGTH and set(code) <= set(ALPHABET) else None


def _random(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
