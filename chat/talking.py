"""The commands for chatting, and for not being chatted to."""

from typing import Annotated

import msgspec

from accounts.language import mask
from accounts.models import Player
from chat import delivery, preferences
from chat.guards import (
    NOBODY_THERE,
    has_chat,
    keeps_lines,
    require_chat,
    require_free_of,
    require_lines,
)
from chat.models import Decision, Message, RoomMute
from chat.standing import Standing, standings
from chat.strangers import require_sayable
from chat.text import clean
from games.commands.moving import Outcome
from games.commands.registry import Command, command
from games.ops import throttle
from games.refusals import Refusal
from games.room.access import Caller
from games.room.changing import changing
from games.room.state import Room

# A client's own name for one line or report, which makes sending it again harmless.
RetryKey = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{0,40}\Z")]


class Say(Command, frozen=True):
    text: str
    key: RetryKey = ""


class Switch(Command, frozen=True):
    on: bool = True


def opponent_in(room: Room, seat: int) -> Player:
    if opponent := room.seats[1 - seat].player:
        return opponent
    raise Refusal("not_available", NOBODY_THERE)


def has_company(room: Room, seat: int) -> bool:
    return keeps_lines(room) and room.seats[1 - seat].player_id is not None


def require_voice(player_id: int | None, standing: Standing) -> None:
    if standing.was_sanctioned:
        require_free_of(player_id, Decision.Action.MUTE, Decision.Action.SUSPEND)
    if standing.off:
        raise Refusal("chat_off")


@command("chat", Say, has_chat, answered_by_push=True)
def say(caller: Caller, request: Say) -> Outcome:
    original = clean(request.text, "message")
    masked = mask(original)
    with changing(caller.code) as room:
        seat = caller.seat_in(room)
        require_chat(room)
        before, player_id = standings(room, request.key), room.seats[seat].player_id
        if before[seat].has_used_key:
            delivery.push(caller.code, speaker=seat)
            return room, seat
        require_voice(player_id, before[seat])
        if before[seat].blocked:  # Or a block would be a way to have the last word.
            raise Refusal("blocked", "You have blocked this player. Unblock them to chat.")
        if room.is_unaccepted_challenge:  # Or anyone could write to anyone, by challenging them.
            raise Refusal("not_available", "Chat opens once the challenge is accepted.")
        require_sayable(room, seat, original)
        throttle.spend("chat_lines", player_id)
        line = Message.objects.create(
            game=room.game,
            author_id=player_id,
            seat=seat,
            text=masked,
            original=original,
            retry_key=request.key,
        )
        delivery.push_line(room, line, before)
    return room, seat


@command("mute", Switch, has_chat)
def mute(caller: Caller, request: Switch) -> Outcome:
    with changing(caller.code) as room:
        seat = caller.seat_in(room)
        require_chat(room)
        if request.on:
            RoomMute.objects.get_or_create(seat=room.seats[seat])
        else:
            RoomMute.objects.filter(seat=room.seats[seat]).delete()
        delivery.push(caller.code, [seat])
    return room, seat


def _speaker(caller: Caller) -> tuple[Room, int, Player]:
    room = Room.load(caller.code)
    seat = caller.seat_in(room)
    require_lines(room)
    player = room.seats[seat].player
    assert player is not None
    return room, seat, player


@command("block", Switch, has_company)
def block(caller: Caller, request: Switch) -> Outcome:
    room, seat, player = _speaker(caller)
    if request.on:
        preferences.block(player, opponent_in(room, seat), room.seats[1 - seat].known_as)
    else:
        preferences.unblock(player, opponent_in(room, seat).pk)
    return Room.load(caller.code), seat


@command("chat_off", Switch, has_chat)
def chat_off(caller: Caller, request: Switch) -> Outcome:
    room, seat, player = _speaker(caller)
    require_chat(room)
    preferences.switch_chat(player, on=not request.on)
    return room, seat
