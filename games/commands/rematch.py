"""Playing again."""

from games.commands.moving import Outcome, make_move
from games.commands.registry import Command, command
from games.refusals import Refusal
from games.room import creating
from games.room.access import Caller, require_may_meet
from games.room.state import Room
from games.rules import Status, expiry_of


def _may_rematch(room: Room, seat: int) -> bool:
    if room.duel.status is not Status.FINISHED or not room.traits.rematch:
        return False
    if not room.traits.remote:
        return True
    return not room.has_expired and all(row.player_id for row in room.seats)


@command("rematch", Command, _may_rematch)
def rematch(caller: Caller, request: Command) -> Outcome:
    """The first to ask makes the new room with both seated; the other is then led to it."""

    def move(room: Room) -> None:
        seat = caller.seat_in(room)
        if not _may_rematch(room, seat):
            raise expiry_of(room.duel) if room.has_expired else Refusal("not_available")
        game, (first, second) = room.game, room.seats
        is_first = room.load_rematch() is None
        if room.traits.remote:
            asker, other = room.seats[seat].player_id, room.seats[1 - seat].player_id
            require_may_meet(asker, other, rated=game.rated, rematch_of=room if is_first else None)
        if is_first:
            assert first.player is not None
            creating.spend_new_game(caller.player_id, caller.address)
            setup, names = creating.Setup.of(game), (first.known_as, second.known_as)
            new = creating.create_game(
                setup, first.player, second.player, after=game, asked_by=seat, known_as=names
            )
            room.mark_changed(rematch_code=new.code, rematch_asked_by=seat)

    return make_move(caller, move)
