"""What a socket carries besides the view, such as chat. Any app may register a feed.

Each seat's feed stands at a cursor, and each socket remembers the one that it last sent. A step
from that very cursor is passed on as it is. After anything else the socket reads the database, so
events that are late, lost or out of order cannot disorder a client.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from games.live.broadcast import Event, encode
from games.room.state import Room
from games.room.view import Offered


@dataclass(frozen=True)
class Feed:
    offered: Offered
    # The cursor of each of these seats, by id.
    cursors: Callable[[Collection[int]], dict[int, str]]
    # A seat's cursor, and the frame that takes a client there from the given one. A client that
    # gave none is sent the whole.
    read: Callable[[Room, int, str | None], tuple[str, dict[str, Any]]]
    # The frame, if any is worth sending, for a new socket whose client gave no cursor.
    greeting: Callable[[Room, int], dict[str, Any] | None]


# By the type of their frames.
FEEDS: dict[str, Feed] = {}


def change(name: str) -> Event:
    """The event that has a seat's sockets read a feed again."""
    return {"type": "room.feed", "feed": name, "since": None}


def step(name: str, since: str, cursor: str, news: Mapping[str, object] | None) -> Event:
    """The event that moves a seat's sockets on with no query. With no `news`, they send nothing."""
    text = news and encode({"type": name, **news})
    return {"type": "room.feed", "feed": name, "since": since, "cursor": cursor, "text": text}
