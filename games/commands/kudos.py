"""Thanking an opponent after a game."""

from games.commands.moving import Outcome, make_move
from games.commands.registry import Command, command
from games.refusals import Refusal
from games.room.access import Caller
from games.room.karma import pay_for_kudos, pays_karma
from games.room.state import Room


def _may_give_kudos(room: Room, seat: int) -> bool:
    return (
        pays_karma(room)
        and not room.seats[seat].gave_kudos
        and not room.duel.forfeited(1 - seat)
        and room.seats[1 - seat].player_id is not None
    )


@command("kudos", Command, _may_give_kudos)
def kudos(caller: Caller, request: Command) -> Outcome:
    def move(room: Room) -> None:
        seat = caller.seat_in(room)
        giver, receiver_id = room.seats[seat], room.seats[1 - seat].player_id
        if giver.gave_kudos:
            return
        if not _may_give_kudos(room, seat) or receiver_id is None:
            raise Refusal("not_available", "Kudos is for an online opponent who saw the game out.")
        giver.gave_kudos = True
        giver.save(update_fields=["gave_kudos"])
        pay_for_kudos(room.game.code, receiver_id)
        room.mark_changed()

    return make_move(caller, move)
