"""The codes of rooms, clubs and races."""

import re
import secrets
from urllib.parse import unquote

from solver.spelling import normalise

# No look-alikes (0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell anything with.
ALPHABET = "234679CDFHJKMNPQRTWXY"
LENGTH = 8
# The first letter of a club's code and of a race's. No room's has either, so they cannot collide.
CLUB, RACE = "A", "E"

_HYPHENS = re.compile("[-\u2010-\u2015\u2212]")
# What a sentence or a chat app's markup leaves stuck to either end.
_PUNCTUATION = re.compile(r"^[\W_]+|(?<![\W_])[\W_]+$")
_IN_A_LINK = re.compile(
    r"/(?:g|club|race)/([a-z0-9]{4}-?[a-z0-9]{4})(?![a-z0-9])", re.IGNORECASE | re.ASCII
)


def new_code(initial: str = "") -> str:
    return initial + "".join(secrets.choice(ALPHABET) for _ in range(LENGTH - len(initial)))


def read_code(text: str) -> str | None:
    """The code in what someone typed or pasted: a bare code, or any text with an invite link."""
    link = _IN_A_LINK.search(unquote(text))
    code = _PUNCTUATION.sub("", _HYPHENS.sub("", normalise(link[1] if link else text))).upper()
    return code if len(code) == LENGTH and code.isascii() and code.isalnum() else None
