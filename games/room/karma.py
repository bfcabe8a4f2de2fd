"""The karma that games pay."""

from accounts import karma
from games.room.state import Room
from games.rules import Status

FINISHING_POINTS = 1
KUDOS_POINTS = 2


def key_prefix(code: str) -> str:
    return f"game:{code}:"


def pays_karma(room: Room) -> bool:
    return room.traits.on_record and room.duel.status is Status.FINISHED


def pay_for_finishing(room: Room) -> None:
    if not pays_karma(room):
        return
    for seat in room.seats:
        if seat.player_id and not room.duel.forfeited(seat.index):
            key = key_prefix(room.game.code) + "finished"
            karma.award(seat.player_id, key, FINISHING_POINTS, "Finished an online game")


def pay_for_kudos(code: str, receiver_id: int) -> None:
    karma.award(receiver_id, key_prefix(code) + "kudos", KUDOS_POINTS, "Kudos from an opponent")
