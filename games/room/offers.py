"""Which commands a seat is offered. Registering a command adds it here, for the view's `can`."""

from collections.abc import Callable

from games.room.state import Room

Offered = Callable[[Room, int], bool]

OFFERS: dict[str, Offered] = {}


def offered_to(room: Room, seat: int) -> list[str]:
    return [name for name, is_offered in OFFERS.items() if is_offered(room, seat)]
