"""Whether a room has a chat, and the state of each seat in it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from django.conf import settings
from django.db.models import Exists, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

from chat.models import Block, Decision, Message, Revision
from games.models import Seat
from games.modes import modes_where
from games.refusals import Refusal
from games.room.state import Room
from games.rules import expiry_of

# Each is about one seat, in a query of seats.
_LINES = Message.objects.filter(game=OuterRef("game"))
_CURSOR = (
    Coalesce(Subquery(Revision.objects.filter(seat=OuterRef("pk")).values("number")), 0),
    Coalesce(Subquery(_LINES.order_by("-pk").values("pk")[:1]), 0),
)
_HAS_BLOCKED = Exists(
    Block.objects.filter(player=OuterRef("player"), blocked__seats__game=OuterRef("game"))
)
_WAS_SANCTIONED = Exists(Decision.objects.filter(player=OuterRef("player")))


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


def has_chat(room: Room, seat: int) -> bool:
    return room.traits.chat and not room.has_expired


def require_chat(room: Room) -> None:
    require_lines(room)
    if room.has_expired:
        raise expiry_of(room.duel)


def lines_kept_since(now: datetime) -> datetime:
    """A room that expired before this has lost its lines, or is about to."""
    return now - timedelta(days=settings.CHAT_KEPT_DAYS)


def keeps_lines(room: Room) -> bool:
    """Reporting and blocking outlast the chat, for as long as there is evidence."""
    expires_at = room.game.expires_at
    return room.traits.chat and (expires_at is None or expires_at > lines_kept_since(room.now))


def require_lines(room: Room) -> None:
    if not room.traits.chat:
        raise Refusal("not_available", "Only online games have chat.")
    if not keeps_lines(room):
        raise Refusal("expired", "This room has expired, and its messages are no longer kept.")


def seat_states(room: Room, retry_key: str = "") -> list[SeatState]:
    """By seat. It is one query, so that each cursor is of the same moment as the rest."""
    seats = Seat.objects.filter(game=room.game.pk).order_by("index")
    has_used_key = _has_used(retry_key) if retry_key else Value(False)
    rows = seats.values_list(
        *_CURSOR, "player__chatoff", "roommute", _HAS_BLOCKED, _WAS_SANCTIONED, has_used_key
    )
    if not rows:  # It was deleted since it was loaded.
        raise Refusal("not_found")
    return [SeatState(Cursor(*row[:2]), *map(bool, row[2:])) for row in rows]


def _has_used(retry_key: str) -> Exists:
    return Exists(_LINES.filter(seat=OuterRef("index"), retry_key=retry_key))


def cursors(seat_ids: Collection[int]) -> dict[int, str]:
    rows = Seat.objects.filter(pk__in=seat_ids).values_list("pk", *_CURSOR)
    return {seat_id: str(Cursor(revision, line)) for seat_id, revision, line in rows}
