"""What each seat may read of a room's chat, and sending it to their sockets."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from chat.models import Block, ChatOff, Decision, RoomMute
from games import broadcast
from games.handover import live_seats
from games.models import Mode
from games.refusals import Refusal
from games.room import Room

HISTORY_LENGTH = 100
REMOVED = "Removed by a moderator."

Chat = dict[str, Any]


def chat_for(room: Room, seat: int) -> Chat:
    """The whole of a seat's chat. Of two, the one with the later `as_of` stands."""
    as_of = timezone.now().timestamp()
    mine, theirs = room.seats[seat], room.seats[1 - seat]
    both = [mine.player_id, theirs.player_id]
    switched_off = set(ChatOff.objects.filter(player__in=both).values_list("player", flat=True))
    off = mine.player_id in switched_off
    muted = RoomMute.objects.filter(seat=mine).exists()
    blocked = Block.objects.filter(player__in=both[:1], blocked__in=both[1:]).exists()

    messages = room.game.messages.order_by("-pk")
    if off or room.has_expired:
        messages = messages.none()
    elif muted or blocked:
        messages = messages.filter(seat=seat)
    sanctions = Decision.objects.filter(player__in=both[:1]).in_force()
    return {
        "messages": [
            {
                "id": message.pk,
                "name": room.name_of(message.seat),
                "mine": message.seat == seat,
                "text": REMOVED if message.hidden else message.text,
                "hidden": message.hidden,
            }
            for message in list(messages[:HISTORY_LENGTH])[::-1]
        ],
        "off": off,
        "muted": muted,
        "blocked": blocked,
        "opponent_off": theirs.player_id in switched_off,
        "sanctions": [{"id": sanction.pk, "text": sanction.notice} for sanction in sanctions],
        "as_of": as_of,
    }


def _is_listening(chat: Chat) -> bool:
    return not (chat["off"] or chat["muted"] or chat["blocked"])


@receiver(broadcast.greeting)
def greet(room: Room, seat: int, **kwargs: Any) -> dict[str, Chat]:
    chat = chat_for(room, seat) if room.is_online else None
    return {"chat": chat} if chat and (chat["messages"] or chat["sanctions"]) else {}


def push(code: str, seats: Sequence[int] = (0, 1), speaker: int | None = None) -> None:
    """On commit, send these seats their chat. One that is not listening hears of no new line."""
    # Not a partial: Django logs a failure by the callable's name, and raises if it has none.
    transaction.on_commit(lambda: _push(code, seats, speaker), robust=True)


def push_to_rooms_of(player: Player, *, opponents_too: bool = False) -> None:
    for seat in live_seats(player).filter(game__mode=Mode.ONLINE):
        push(seat.game.code, (0, 1) if opponents_too else [seat.index])


def _push(code: str, seats: Sequence[int], speaker: int | None) -> None:
    with suppress(Refusal):  # The room may have been deleted.
        room = Room.load(code)
        chats = {seat: chat_for(room, seat) for seat in seats if room.seats[seat].player_id}
        broadcast.send(
            {
                broadcast.seat_group(code, seat): broadcast.frame_event({"type": "chat", **chat})
                for seat, chat in chats.items()
                if speaker in {None, seat} or _is_listening(chat)
            }
        )
