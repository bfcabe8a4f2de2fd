"""Which players have yet to see how an online game ended."""

from games.models import Seat
from games.room.state import Room
from games.signals import result_seen


def is_news(room: Room, seat: int) -> bool:
    """Whether this game's ending is worth telling. For most that never began, it is not."""
    game, duel = room.game, room.duel
    if not room.traits.remote or room.seats[seat].player_id is None or seat == room.acting_seat:
        return False
    if duel.started:
        return True
    if game.is_quick_match or duel.sides[seat].called_off:
        return False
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
