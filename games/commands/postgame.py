"""The commands after a game: a rematch, kudos, and solving on after a loss."""

from contextlib import suppress

from django.utils.translation import gettext as _

from games.commands.registry import Command, command
from games.offer import is_offered, require_offered
from games.refusals import Refusal
from games.room import creation
from games.room.access import Caller, require_may_meet
from games.room.changes import Reply, make_move
from games.room.creation import branch, spend_new_game
from games.room.results import pay_for_kudos, pays_karma
from games.room.state import Room
from games.rules import Status, expiry_of


def _may_rematch(room: Room, seat: int) -> bool:
    if room.duel.status is not Status.FINISHED or not room.traits.rematch:
        return False
    if not is_offered(room.game.language) and room.load_rematch() is None:
        return False
    if not room.traits.remote:
        return True
    is_open = not room.has_expired and all(row.player_id for row in room.seats)
    return is_open and not room.is_with_barred_stranger


@command("rematch", Command, _may_rematch)
def rematch(caller: Caller, request: Command) -> Reply:
    """The first to ask makes the new room with both seated; the other is then led to it."""

    def move(room: Room) -> None:
        seat = caller.seat_in(room)
        if not _may_rematch(room, seat):
            require_offered(room.game.language)
            raise expiry_of(room.duel) if room.has_expired else Refusal("not_available")
        game, (first, second) = room.game, room.seats
        is_first = room.load_rematch() is None
        if room.traits.remote:
            asker, other = room.seats[seat].player_id, room.seats[1 - seat].player_id
            require_may_meet(asker, other, rated=game.rated, rematch_of=room if is_first else None)
        if is_first:
            assert first.player is not None
            creation.spend_new_game(caller.player_id, caller.address)
            setup, names = creation.Setup.of(game), (first.known_as, second.known_as)
            new = creation.create_game(
                setup, first.player, second.player, after=game, asked_by=seat, known_as=names
            )
            room.mark_changed(rematch_code=new.code, rematch_asked_by=seat)

    return make_move(caller, move)


def _may_give_kudos(room: Room, seat: int) -> bool:
    return (
        pays_karma(room)
        and not room.seats[seat].gave_kudos
        and not room.duel.forfeited(1 - seat)
        and room.seats[1 - seat].player_id is not None
    )


@command("kudos", Command, _may_give_kudos)
def kudos(caller: Caller, request: Command) -> Reply:
    def move(room: Room) -> None:
        seat = caller.seat_in(room)
        giver, receiver_id = room.seats[seat], room.seats[1 - seat].player_id
        if giver.gave_kudos:
            return
        if not _may_give_kudos(room, seat) or receiver_id is None:
            raise Refusal(
                "not_available", _("Kudos is for an online opponent who saw the game out.")
            )
        giver.gave_kudos = True
        giver.save(update_fields=["gave_kudos"])
        pay_for_kudos(room.game.code, receiver_id)
        room.mark_changed()

    return make_move(caller, move)


def _may_keep_solving(room: Room, seat: int) -> bool:
    if room.loser_played_by(seat) is None:
        return False
    return is_offered(room.game.language) or _has_continuation(room)


@command("keep_solving", Command, _may_keep_solving)
def keep_solving(caller: Caller, request: Command) -> Reply:
    def move(room: Room) -> None:
        loser = room.loser_played_by(caller.seat_in(room))
        if loser is None:
            raise Refusal("not_available", _("You can keep solving only after you lose a duel."))
        if not _has_continuation(room):
            require_offered(room.game.language)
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
