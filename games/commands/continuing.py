"""Going on with the same word after a loss."""

from contextlib import suppress

from games.commands.moving import Outcome, make_move
from games.commands.registry import Command, command
from games.refusals import Refusal
from games.room.access import Caller
from games.room.branching import branch
from games.room.creating import spend_new_game
from games.room.state import Room
from games.rules import Status


@command("keep_solving", Command, lambda room, seat: room.loser_played_by(seat) is not None)
def keep_solving(caller: Caller, request: Command) -> Outcome:
    def move(room: Room) -> None:
        loser = room.loser_played_by(caller.seat_in(room))
        if loser is None:
            raise Refusal("not_available", "You can keep solving only after you lose a duel.")
        if not _has_continuation(room):
            player = room.seats[caller.seat or 0].player
            assert player is not None
            spend_new_game(caller.player_id, caller.address)
            game = branch(room, loser, player, len(room.duel.sides[loser].moves))
            room.mark_changed(continuation_code=game.code)

    return make_move(caller, move)


def _has_continuation(room: Room) -> bool:
    """One that has expired, or has been deleted, can be begun again."""
    if code := room.game.continuation_code:
        with suppress(Refusal):
            return Room.load(code).duel.status is not Status.EXPIRED
    return False
