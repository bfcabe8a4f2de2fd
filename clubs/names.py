"""Nicknames and clubs' names, which may be in any script."""

import re
import unicodedata

from accounts.language import is_offensive_name
from accounts.names import without_accents
from games.refusals import Refusal

LONGEST_NICKNAME = 20
LONGEST_CLUB_NAME = 40
# Nothing longer is looked at, however much of it is spaces.
LONGEST_TYPED = 200
# A page could be read as meaning the reader, or the site's staff.
RESERVED = frozenset({"you", "moderator", "admin", "former member"})

# Some scripts, and emoji, cannot be written without these.
_JOINERS = "\u200c\u200d"
# Letters and symbols that are drawn as nothing.
_BLANKS = re.compile("[\u115f\u1160\u2800]")
_UNSEEN = re.compile(
    f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def read_nickname(typed: str) -> str:
    nickname = _read(typed, "nickname", LONGEST_NICKNAME)
    if key_of(nickname) in RESERVED:
        raise Refusal("bad_request", "That nickname is reserved. Choose another.")
    return nickname


def read_club_name(typed: str) -> str:
    return _read(typed, "name for the club", LONGEST_CLUB_NAME)


def key_of(name: str) -> str:
    """The same for names that differ only in case, or in what cannot be seen."""
    return " ".join(unicodedata.normalize("NFKC", _UNSEEN.sub("", name).casefold()).split())


def _read(typed: str, what: str, longest: int) -> str:
    name = _tidy(typed[:LONGEST_TYPED])
    if len(name) > longest or len(typed) > LONGEST_TYPED:
        raise Refusal("bad_request", f"A {what} may be {longest} characters at most.")
    if not any(unicodedata.category(character)[0] in "LNS" for character in name):
        raise Refusal("bad_request", f"Type a {what}, with a letter, a digit or an emoji in it.")
    plain = without_accents(_UNSEEN.sub("", name))
    if is_offensive_name(re.sub("[ '\u2019]+", "_", plain)):
        raise Refusal("bad_request", f"That {what} is not allowed. Choose another.")
    return name


def _tidy(typed: str) -> str:
    spaced = re.sub(r"\s", " ", _BLANKS.sub("", unicodedata.normalize("NFKC", typed)))
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in {"Cc", "Cf", "Cs"})
    return " ".join("".join(kept).split())
