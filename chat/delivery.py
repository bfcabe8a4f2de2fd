"""What each seat may read of a room's chat.

A seat's cursor is the version of its chat. A new line moves it on, and any other change raises its
revision, which has the whole chat sent again.
"""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from chat import phrases
from chat.models import Message, Revision
from chat.restrictions import Notices, notices_for
from chat.state import Cursor, SeatState, modes_with_chat, seat_states
from chat.strangers import Agreement
from games.lifecycle import live_seats
from games.live import broadcast
from games.models import Seat
from games.room.state import Room

HISTORY_LENGTH = 100

Chat = dict[str, Any]


def chat_for(room: Room, seat: int, since: str | None = None) -> Chat:
    """A seat's chat: whole, or with a cursor, only the lines after `since` where that will do."""
    as_of = timezone.now().timestamp()
    return chat_from(room, seat, since, seat_states(room), as_of)


def chat_from(
    room: Room, seat: int, since: str | None, both: list[SeatState], as_of: float
) -> Chat:
    mine, follows = both[seat], since is not None
    # A page that was open when the site's setting changed holds lines that it must give up.
    mark = "" if room.chat == "on" else f".{room.chat}"
    start = Cursor.parse(since.removesuffix(mark)) if since and since.endswith(mark) else None
    if start and not mine.cursor.continues(start):
        start = None
    lines = lines_heard(room, seat, mine, after=start.line if start else 0)
    notices = notices_for(room.seats[seat].player_id) if mine.was_sanctioned else Notices([], [])
    chat = {
        "messages": [_show(room, seat, line, with_key=follows) for line in lines],
        "off": mine.off or room.chat == "off",
        "muted": mine.muted,
        "blocked": mine.blocked,
        "opponent_off": both[1 - seat].off or room.chat == "off",
        "sanctions": notices.in_force,
        "as_of": as_of,
    }
    if room.chat == "phrases":
        chat["phrases"] = phrases.on_offer()
    elif room.chat == "on" and room.game.strangers:
        free_text = Agreement.of(room).shown_to(seat, listening=mine.is_listening)
        chat |= {"free_text": free_text, "phrases": phrases.on_offer()}
    if follows:
        chat |= {"lifted": notices.lifted, "cursor": f"{mine.cursor}{mark}"}
    if start:
        chat["since"] = since
    return chat


def lines_allowed(room: Room) -> QuerySet[Message]:
    """A line that could not be sent now is shown to no player, and is kept only as evidence."""
    lines = room.game.messages.all()
    if room.chat == "off":
        return lines.none()
    return lines.filter(original__in=list(phrases.PHRASES)) if room.chat == "phrases" else lines


def lines_heard(room: Room, seat: int, state: SeatState, after: int) -> list[Message]:
    if state.off or room.has_expired or state.cursor.line == after:
        return []
    lines = lines_allowed(room).filter(pk__gt=after, pk__lte=state.cursor.line)
    if not state.is_listening:
        lines = lines.filter(seat=seat)
    return list(lines.defer("original").order_by("-pk")[:HISTORY_LENGTH])[::-1]


def _show(room: Room, seat: int, line: Message, *, with_key: bool) -> dict[str, Any]:
    mine = line.seat == seat
    return {
        "id": line.pk,
        "name": room.name_of(line.seat),
        "mine": mine,
        "text": _("Removed by a moderator.") if line.hidden else phrases.as_read(line.text),
        "hidden": line.hidden,
    } | ({"key": line.retry_key} if mine and with_key else {})


def push(code: str, seats: Sequence[int] = (0, 1)) -> None:
    """On commit, send these seats their chat, which has changed in more than a new line."""

    def revise() -> None:
        """After the change has committed, so that this row is never held with another."""
        theirs = Seat.objects.filter(game__code=code, index__in=seats)
        for seat_id in theirs.values_list("pk", flat=True):
            Revision.objects.bulk_create([Revision(seat_id=seat_id)], ignore_conflicts=True)
            Revision.objects.filter(seat=seat_id).update(number=F("number") + 1)
        broadcast.announce(broadcast.room_topic(code))

    transaction.on_commit(revise, robust=True)


def push_to_rooms_of(player: Player, *, opponents_too: bool = False) -> None:
    for seat in live_seats(player).filter(game__mode__in=modes_with_chat()):
        push(seat.game.code, (0, 1) if opponents_too else [seat.index])
