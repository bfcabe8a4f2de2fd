"""Karma from online games."""

from typing import Any

from django.dispatch import receiver

from accounts import karma
from games import services
from games.access import Caller
from games.commands import Command, Outcome, command
from games.refusals import Refusal
from games.room import Room, game_ended
from games.rules import Status

FINISHING_POINTS = 1
KUDOS_POINTS = 2


def key_prefix(code: str) -> str:
    return f"game:{code}:"


def _has_a_result(room: Room) -> bool:
    return room.is_online and room.duel.status is Status.FINISHED


@receiver(game_ended)
def pay_for_finishing(room: Room, **kwargs: Any) -> None:
    if not _has_a_result(room):
        return
    for seat in room.seats:
        if seat.player_id and not room.duel.forfeited(seat.index):
            key = key_prefix(room.game.code) + "finished"
            karma.award(seat.player_id, key, FINISHING_POINTS, "Finished an online game")


def _may_give_kudos(room: Room, seat: int) -> bool:
    return (
        _has_a_result(room)
        and not room.seats[seat].gave_kudos
        and not room.duel.forfeited(1 - seat)
        and room.seats[1 - seat].player_id is not None
    )


@command("kudos", Command, _may_give_kudos)
def kudos(caller: Caller, request: Command) -> Outcome:
    with services.changing(caller.code) as room:
        seat = caller.seat_in(room)
        giver, receiver_id = room.seats[seat], room.seats[1 - seat].player_id
        if giver.gave_kudos:
            return room, seat
        if not _may_give_kudos(room, seat) or receiver_id is None:
            raise Refusal("not_available", "Kudos is for an online opponent who saw the game out.")
        giver.gave_kudos = True
        giver.save(update_fields=["gave_kudos"])
        key = key_prefix(room.game.code) + "kudos"
        karma.award(receiver_id, key, KUDOS_POINTS, "Kudos from an opponent")
        room.mark_changed()
    return room, seat
