"""Whether a room has a chat, and the state of each seat in it."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from games.modes import modes_where
from games.refusals import Refusal
from games.room.sql import among
from games.room.state import Room
from games.rules import expiry_of

# Plain SQL, as the rest of a room's read is, because every move asks it.
_CURSOR = """
    COALESCE((SELECT number FROM chat_revision WHERE seat_id = seat.id), 0),
    COALESCE((SELECT MAX(id) FROM chat_message WHERE game_id = seat.game_id), 0)
"""
_STATES = f"""
    SELECT seat.game_id, {_CURSOR},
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
    WHERE seat.game_id {{among}} ORDER BY seat."index"
"""


class Cursor(NamedTuple):
    """A point in a seat's chat.

    Lines are written under the game's lock, so a room's ids rise in the order of their commits, and
    no line can turn up behind a cursor.
    """

    # How often the chat has changed in any other way, such as by a mute.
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
class SeatState:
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


def modes_with_chat() -> list[str]:
    return modes_where(lambda traits: traits.chat)


def is_followed(room: Room) -> bool:
    """Even a chat that the site has off carries blocks, and word from the moderators."""
    return room.traits.chat and not room.has_expired


def require_followed(room: Room) -> None:
    require_lines(room)
    if room.has_expired:
        raise expiry_of(room.duel)


def has_chat(room: Room, seat: int) -> bool:
    return is_followed(room) and room.chat != "off"


def require_chat(room: Room) -> None:
    require_followed(room)
    if settings.CHAT == "off":
        raise Refusal("chat_off", _("This site has no chat."))
    if room.chat == "off":
        raise Refusal("chat_off", _("This site has no chat with strangers."))


def lines_kept_since(now: datetime) -> datetime:
    """A room that expired before this has lost its lines, or is about to."""
    return now - timedelta(days=settings.CHAT_KEPT_DAYS)


def keeps_lines(room: Room) -> bool:
    """Reporting and blocking outlast the chat, for as long as there is evidence."""
    expires_at = room.game.expires_at
    return room.traits.chat and (expires_at is None or expires_at > lines_kept_since(room.now))


def require_lines(room: Room) -> None:
    if not room.traits.chat:
        raise Refusal("not_available", _("Only online games have chat."))
    if not keeps_lines(room):
        raise Refusal("expired", _("This room has expired, and its messages are no longer kept."))


def seat_states(room: Room, retry_key: str = "") -> list[SeatState]:
    """By seat. It is one query, so that each cursor is of the same moment as the rest."""
    if states := states_in([room.game.pk], retry_key).get(room.game.pk):
        return states
    raise Refusal("not_found")  # It was deleted since it was loaded.


def states_in(game_ids: Collection[int], retry_key: str = "") -> dict[int, list[SeatState]]:
    query, values = among(_STATES, game_ids)
    states = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(query, [retry_key or None, *values])
        for game_id, revision, line, *flags in cursor.fetchall():
            states[game_id].append(SeatState(Cursor(revision, line), *map(bool, flags)))
    return states


def cursors(seat_ids: Collection[int]) -> dict[int, Cursor]:
    query = f"SELECT seat.id, {_CURSOR} FROM games_seat seat WHERE seat.id {{among}}"
    with connection.cursor() as cursor:
        cursor.execute(*among(query, seat_ids))
        return {row[0]: Cursor(*row[1:]) for row in cursor.fetchall()}
