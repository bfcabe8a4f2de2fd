"""How each seat stands in its room's chat: in SQL, as a line reads it under the game's lock."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Self

from django.db import connection

from games.refusals import Refusal
from games.room.sql import among
from games.room.state import Room

_CURSOR = """
    COALESCE((SELECT number FROM chat_revision WHERE seat_id = seat.id), 0),
    COALESCE((SELECT MAX(id) FROM chat_message WHERE game_id = seat.game_id), 0)
"""
_STANDINGS = f"""
    SELECT {_CURSOR},
        EXISTS (SELECT 1 FROM chat_chatoff WHERE player_id = seat.player_id),
        EXISTS (SELECT 1 FROM chat_roommute WHERE seat_id = seat.id),
        EXISTS (
            SELECT 1 FROM chat_block
            WHERE player_id = seat.player_id AND blocked_id = other.player_id
        ),
        EXISTS (SELECT 1 FROM chat_decision WHERE player_id = seat.player_id),
        EXISTS (
            SELECT 1 FROM chat_message said
            WHERE game_id = seat.game_id AND said.seat = seat."index" AND retry_key = %s
        )
    FROM games_seat seat
    JOIN games_seat other ON other.game_id = seat.game_id AND other.id <> seat.id
    WHERE seat.game_id = %s ORDER BY seat."index"
"""


class Cursor(NamedTuple):
    """A point in a seat's chat.

    Lines are written under the game's lock, so a room's ids rise in the order of their commits, and
    no line can turn up behind a cursor.
    """

    revision: int
    # The id of the room's latest line, whether or not this seat hears it.
    line: int

    def __str__(self) -> str:
        return f"{self.revision}.{self.line}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch(r"([0-9]{1,18})\.([0-9]{1,18})", text)
        return cls(int(found[1]), int(found[2])) if found else None

    def continues(self, earlier: "Cursor") -> bool:
        """Whether nothing but new lines lies between the two."""
        return self.revision == earlier.revision and self.line >= earlier.line


@dataclass(frozen=True)
class Standing:
    cursor: Cursor
    off: bool
    muted: bool
    blocked: bool
    # Few players ever were, so for the rest no sanction need be looked for.
    was_sanctioned: bool
    has_used_key: bool

    @property
    def is_listening(self) -> bool:
        return not (self.off or self.muted or self.blocked)


def standings(room: Room, retry_key: str = "") -> list[Standing]:
    """By seat, as of one moment."""
    with connection.cursor() as rows:
        rows.execute(_STANDINGS, [retry_key or None, room.game.pk])
        found = [Standing(Cursor(*row[:2]), *map(bool, row[2:])) for row in rows.fetchall()]
    if not found:  # It was deleted since it was loaded.
        raise Refusal("not_found")
    return found


def cursors(seat_ids: Collection[int]) -> dict[int, str]:
    query = f"SELECT seat.id, {_CURSOR} FROM games_seat seat WHERE seat.id {{among}}"
    with connection.cursor() as rows:
        rows.execute(*among(query, seat_ids))
        return {row[0]: str(Cursor(*row[1:])) for row in rows.fetchall()}
