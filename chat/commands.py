"""A room's commands for chatting, for not being chatted to, and for reporting."""

from typing import Annotated, Literal

import msgspec
from django.utils.translation import gettext as _

from accounts import profanity
from accounts.models import Player
from chat import delivery, phrases, preferences
from chat.models import Consent, Decision, Message, RoomMute
from chat.reports import file_report
from chat.restrictions import require_free_of
from chat.state import SeatState, has_chat, keeps_lines, require_chat, require_lines, seat_states
from chat.strangers import Agreement, Offer, first_game_of, require_sayable, require_typing
from chat.text import clean
from games.commands.registry import Command, command
from games.lifecycle import live_seats
from games.live import broadcast
from games.ops import throttle
from games.refusals import Refusal
from games.room.access import Caller
from games.room.changes import Reply, changing
from games.room.state import Room
from solver.spelling import normalise

# A client's own name for one line or report, which makes sending it again harmless.
RetryKey = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{0,40}\Z")]


class Say(Command, frozen=True):
    text: str
    key: RetryKey = ""


class Switch(Command, frozen=True):
    on: bool = True


class Complaint(Command, frozen=True):
    # Only a report of a solver may go without.
    reason: str | None = None
    # The id of one of the opponent's lines.
    message: int | None = None
    key: RetryKey = ""
    kind: Literal["conduct", "solver"] = "conduct"


def _opponent_in(room: Room, seat: int) -> Player:
    if opponent := room.seats[1 - seat].player:
        return opponent
    raise Refusal("not_available", _("There is nobody in the other seat."))


def _has_company(room: Room, seat: int) -> bool:
    return keeps_lines(room) and room.seats[1 - seat].player_id is not None


def _require_voice(player_id: int | None, state: SeatState) -> None:
    if state.was_sanctioned:
        require_free_of(player_id, Decision.Action.MUTE, Decision.Action.SUSPEND)
    if state.off:
        raise Refusal("chat_off")


def _speaker(caller: Caller) -> tuple[Room, int, Player]:
    room = Room.load(caller.code)
    seat = caller.seat_in(room)
    require_lines(room)
    player = room.seats[seat].player
    assert player is not None
    return room, seat, player


@command("chat", Say, has_chat, answered_by_push=True)
def say(caller: Caller, request: Say) -> Reply:
    original = phrases.as_stored(clean(request.text, "message"))
    profanity.prepare()
    with changing(caller.code) as room:
        seat = caller.seat_in(room)
        require_chat(room)
        before, player_id = seat_states(room, request.key), room.seats[seat].player_id
        if before[seat].has_used_key:
            return Reply(room, seat)
        _require_voice(player_id, before[seat])
        if before[seat].blocked:  # Or a block would be a way to have the last word.
            raise Refusal("blocked", _("You have blocked this player. Unblock them to chat."))
        if room.is_unaccepted_challenge:  # Or anyone could write to anyone, by challenging them.
            raise Refusal("not_available", _("Chat opens once the challenge is accepted."))
        require_sayable(room, seat, original)
        throttle.spend("chat_lines", player_id)
        is_phrase = original in phrases.PHRASES  # Masked, it could not be translated.
        Message.objects.create(
            game=room.game,
            author_id=player_id,
            seat=seat,
            # Never by the game's secrets, which a mask would give away.
            text=original if is_phrase else profanity.mask(original, room.game.language),
            original=original,
            retry_key=request.key,
        )
        broadcast.announce(broadcast.room_topic(caller.code))
    return Reply(room, seat)


@command("mute", Switch, has_chat)
def mute(caller: Caller, request: Switch) -> Reply:
    with changing(caller.code) as room:
        seat = caller.seat_in(room)
        require_chat(room)
        if request.on:
            RoomMute.objects.get_or_create(seat=room.seats[seat])
        else:
            RoomMute.objects.filter(seat=room.seats[seat]).delete()
        delivery.push(caller.code, [seat])
    return Reply(room, seat)


@command("block", Switch, _has_company)
def block(caller: Caller, request: Switch) -> Reply:
    room, seat, player = _speaker(caller)
    if request.on:
        preferences.block(player, _opponent_in(room, seat), room.seats[1 - seat].known_as)
    else:
        preferences.unblock(player, _opponent_in(room, seat).pk)
    return Reply(Room.load(caller.code), seat)


@command("chat_off", Switch, has_chat)
def chat_off(caller: Caller, request: Switch) -> Reply:
    room, seat, player = _speaker(caller)
    require_chat(room)
    preferences.switch_chat(player, on=not request.on)
    return Reply(room, seat)


def _is_with_a_stranger(room: Room, seat: int) -> bool:
    may_type = has_chat(room, seat) and room.chat == "on"
    return room.game.strangers and may_type and _has_company(room, seat)


@command("free_text", Switch, _is_with_a_stranger)
def free_text(caller: Caller, request: Switch) -> Reply:
    room = Room.load(caller.code)
    seat = caller.seat_in(room)
    require_chat(room)
    require_typing(room)
    if not room.game.strangers:
        raise Refusal("not_available", _("Friends can always type freely."))
    if request.on:
        _require_voice(room.seats[seat].player_id, seat_states(room)[seat])
    # One lock for the pair, though one of them may have gone on to the rematch.
    with changing(first_game_of(room)) as first:
        _answer(first, caller.seat_in(first), agrees=request.on)
    return Reply(room, seat)


def _answer(first: Room, seat: int, *, agrees: bool) -> None:
    row, opponent, before = first.seats[seat], _opponent_in(first, seat), Agreement.of(first)
    offer = before.offer_after(seat, agrees=agrees)
    fields = {"player": row.player, "agrees": agrees, "offer": offer}
    Consent.objects.update_or_create(seat=row, defaults=fields)
    # A yes and a no both answer the opponent's offer.
    Consent.objects.filter(seat=first.seats[1 - seat], offer=Offer.STANDING).update(
        offer=Offer.SPENT
    )

    after = Agreement.of(first)
    # Nobody else is sent anything, or a frame would give a no away.
    changed = [index for index in (0, 1) if after.shown_to(index) != before.shown_to(index)]
    for shared in live_seats(opponent).filter(game__strangers=True, game__seats__player=row.player):
        delivery.push(shared.game.code, changed)


def _had_an_opponent(room: Room, seat: int) -> bool:
    return keeps_lines(room) and not room.is_empty(1)


@command("report", Complaint, _had_an_opponent)
def report(caller: Caller, request: Complaint) -> Reply:
    reason = _reason_in(request)
    with changing(caller.code) as room:
        seat = caller.seat_in(room)
        require_lines(room)
        if room.is_empty(1):
            raise Refusal("not_available", _("There is nobody in the other seat."))
        file_report(room, seat, request.kind, reason, request.message, request.key)
    return Reply(room, seat)


def _reason_in(request: Complaint) -> str:
    if request.kind == "solver" and not normalise(request.reason or ""):
        return ""
    if request.reason is None:
        raise Refusal("bad_request", "Say what happened, in `reason`.")
    return clean(request.reason, "reason")
