"""What an ending means for each player: the karma that it pays, and whether they have seen it."""

from accounts import karma
from games.models import Seat
from games.room.state import Room
from games.rules import Status
from games.signals import result_seen

FINISHING_POINTS = 1
KUDOS_POINTS = 2


def is_news(room: Room, seat: int) -> bool:
    """Whether this game's ending is worth telling. For most that never began, it is not."""
    game, duel = room.game, room.duel
    if not room.traits.remote or room.seats[seat].player_id is None or seat == room.acting_seat:
        return False
    if duel.started:
        return True
    if duel.sides[seat].called_off:
        return False
    if game.is_quick_match:  # A live one's players were there to see it.
        return bool(game.days)
    is_waiting = seat == game.asked_by or not duel.needs_secret(seat)
    return is_waiting and (bool(game.days) or not room.is_empty(1))


def is_unseen(room: Room, seat: int) -> bool:
    """Also for an ending that time has brought, and that is not stored yet."""
    if room.duel.ending and not room.stored.ending:
        return is_news(room, seat)
    return room.seats[seat].unseen


def mark_unseen(room: Room) -> None:
    for row in room.seats:
        if is_news(room, row.index):
            _set_unseen(row, unseen=True)


def mark_seen(row: Seat) -> None:
    if row.unseen:
        _set_unseen(row, unseen=False)
        result_seen.send(Room, player_id=row.player_id)


def _set_unseen(row: Seat, *, unseen: bool) -> None:
    row.unseen = unseen
    Seat.objects.filter(pk=row.pk).update(unseen=unseen)  # `save` would fail on a deleted game.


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
