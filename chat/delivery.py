"""What each seat may read of a room's chat, and sending it to their sockets.

A new line goes to both seats with the cursors before and after it, so a socket that stands at the
first passes it on with no query. Any other change raises the seat's revision, and has it read anew.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from chat.models import Message, Revision
from chat.restrictions import Notices, notices_for
from chat.state import Cursor, SeatState, modes_with_chat, seat_states
from chat.strangers import PHRASES, Agreement
from games.lifecycle import live_seats
from games.live import broadcast
from games.refusals import Refusal
from games.room.state import Room
from games.sockets import feeds

FEED = "chat"
HISTORY_LENGTH = 100
REMOVED = "Removed by a moderator."

Chat = dict[str, Any]


def chat_for(room: Room, seat: int, since: str | None = None) -> Chat:
    """A seat's chat: whole, or with a cursor, only the lines after `since` where that will do."""
    return read_feed(room, seat, since)[1]


def read_feed(room: Room, seat: int, since: str | None) -> tuple[str, Chat]:
    as_of = timezone.now().timestamp()
    both = seat_states(room)
    mine, follows = both[seat], since is not None
    start = Cursor.parse(since or "")
    if start and not mine.cursor.continues(start):
        start = None
    lines = _heard(room, seat, mine, after=start.line if start else 0)
    notices = notices_for(room.seats[seat].player_id) if mine.was_sanctioned else Notices([], [])
    chat = {
        "messages": [_show(room, seat, line, with_key=follows) for line in lines],
        "off": mine.off,
        "muted": mine.muted,
        "blocked": mine.blocked,
        "opponent_off": both[1 - seat].off,
        "sanctions": notices.in_force,
        "as_of": as_of,
    }
    if room.game.strangers:
        free_text = Agreement.of(room).shown_to(seat, listening=mine.is_listening)
        chat |= {"free_text": free_text, "phrases": PHRASES}
    if follows:
        chat |= {"lifted": notices.lifted, "cursor": str(mine.cursor)}
    if start:
        chat["since"] = since
    return str(mine.cursor), chat


def _heard(room: Room, seat: int, state: SeatState, after: int) -> list[Message]:
    if state.off or room.has_expired or state.cursor.line == after:
        return []
    lines = room.game.messages.filter(pk__gt=after, pk__lte=state.cursor.line)
    if not state.is_listening:
        lines = lines.filter(seat=seat)
    return list(lines.defer("original").order_by("-pk")[:HISTORY_LENGTH])[::-1]


def _show(room: Room, seat: int, line: Message, *, with_key: bool) -> dict[str, Any]:
    mine = line.seat == seat
    return {
        "id": line.pk,
        "name": room.name_of(line.seat),
        "mine": mine,
        "text": REMOVED if line.hidden else line.text,
        "hidden": line.hidden,
    } | ({"key": line.retry_key} if mine and with_key else {})


def greeting(room: Room, seat: int) -> dict[str, Any] | None:
    chat = chat_for(room, seat) if room.traits.chat else None
    has_news = chat and (chat["messages"] or chat["sanctions"] or room.game.strangers)
    return {"type": FEED, **chat} if chat and has_news else None


def push_line(room: Room, line: Message, before: Sequence[SeatState]) -> None:
    """On commit, send a new line with no query. `before` was read under the lock that wrote it."""
    # Not a partial: Django logs a failure by the callable's name, and raises if it has none.
    transaction.on_commit(lambda: _push_line(room, line, before), robust=True)


def _push_line(room: Room, line: Message, before: Sequence[SeatState]) -> None:
    events = {}
    for seat, state in enumerate(before):
        since, cursor = str(state.cursor), str(state.cursor._replace(line=line.pk))
        news = {
            "messages": [_show(room, seat, line, with_key=True)],
            "since": since,
            "cursor": cursor,
        }
        hears = seat == line.seat or state.is_listening
        group = broadcast.seat_group(room.game.code, seat)
        events[group] = feeds.step(FEED, since, cursor, news if hears else None)
    broadcast.send(events)


def push(code: str, seats: Sequence[int] = (0, 1), speaker: int | None = None) -> None:
    """On commit, send these seats their chat, which has changed in more than a new line.

    With a `speaker` there is at most a new line, and a seat that is not listening hears nothing.
    """
    transaction.on_commit(lambda: _push(code, seats, speaker), robust=True)


def push_to_rooms_of(player: Player, *, opponents_too: bool = False) -> None:
    for seat in live_seats(player).filter(game__mode__in=modes_with_chat()):
        push(seat.game.code, (0, 1) if opponents_too else [seat.index])


def _push(code: str, seats: Sequence[int], speaker: int | None) -> None:
    with suppress(Refusal):  # The room may have been deleted.
        room = Room.load(code)
        if speaker is None:
            for seat in seats:
                _revise(room.seats[seat].pk)
        else:
            both = seat_states(room)
            seats = [seat for seat in seats if seat == speaker or both[seat].is_listening]
        broadcast.send({broadcast.seat_group(code, seat): feeds.change(FEED) for seat in seats})


def _revise(seat_id: int) -> None:
    """After the change has committed, so that this row is never held with another."""
    Revision.objects.bulk_create([Revision(seat_id=seat_id)], ignore_conflicts=True)
    Revision.objects.filter(seat=seat_id).update(number=F("number") + 1)
