"""Nicknames and clubs' names, which may be in any script."""

from django.core.exceptions import ValidationError

from accounts import writing
from games.refusals import Refusal

LONGEST_NICKNAME = 20
LONGEST_CLUB_NAME = 40
# A page could be read as meaning the reader, or the site's staff.
RESERVED = ("You", "Moderator", "Admin", "Former member")


def read_nickname(typed: str) -> str:
    nickname = _read(typed, LONGEST_NICKNAME, "nickname")
    if any(writing.are_alike(nickname, reserved) for reserved in RESERVED):
        raise Refusal("bad_request", "That nickname is reserved. Choose another.")
    return nickname


def read_club_name(typed: str) -> str:
    return _read(typed, LONGEST_CLUB_NAME, "name for the club")


def _read(typed: str, longest: int, what: str) -> str:
    try:
        return writing.read(typed, longest, what)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0]) from None
