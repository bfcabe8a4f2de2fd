"""Who may see or join a room."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.lifecycle import lock_players
from accounts.models import Player
from games.codes import read_code
from games.models import Game
from games.modes import TRAITS, Traits
from games.ops import throttle
from games.refusals import Refusal
from games.room.state import Room
from games.rules import Status, expiry_of
from games.signals import meeting_requested


@dataclass(frozen=True)
class Caller:
    """Someone admitted to a room. A socket keeps its caller, so the seat outlasts a sign-in."""

    code: str
    mode: str
    player_id: int
    address: str
    # None for a visitor who may still take the empty seat.
    seat: int | None
    # When the command in hand reached the server.
    received_at: datetime | None = None

    @property
    def traits(self) -> Traits:
        return TRAITS[self.mode]

    def seat_in(self, room: Room) -> int:
        if self.seat is None or room.seats[self.seat].player_id is None:
            raise Refusal("not_seated")
        return room.seat_shown_to(self.seat)


def admit(typed_code: str, player: Player | None, address: str) -> tuple[Room, int | None]:
    """The room and the player's seat in it, or None for a seat if they are welcome to join."""
    try:
        room = _find(read_code(typed_code) or "", player)
    except Refusal:
        throttle.spend("address_wrong_codes", address)
        raise
    if player and (seat := seat_held_by(room, player.pk)) is not None:
        return room, seat
    if not room.traits.joinable:
        throttle.spend("address_wrong_codes", address)
        raise Refusal("not_found")
    # Past the limit a right code is refused too, or guessing codes would still pay.
    throttle.check("address_wrong_codes", address)
    require_vacancy(room)
    if player:
        require_may_meet(player.pk, room.seats[0].player_id, rated=room.game.rated)
    return room, None


def _find(code: str, player: Player | None) -> Room:
    try:
        return Room.load(code)
    except Refusal:
        if player is None:
            raise
        # A guest's daily may have given way to their account's when they signed in.
        kept = Game.objects.filter(attempt__forwards__code=code, attempt__player=player)
        if successor := kept.values_list("code", flat=True).first():
            return Room.load(successor)
        raise


def seat_held_by(room: Room, player_id: int) -> int | None:
    return next((seat.index for seat in room.seats if seat.player_id == player_id), None)


def require_may_meet(
    player_id: int | None,
    other_id: int | None,
    *,
    rated: bool = False,
    rematch_of: Room | None = None,
) -> None:
    """With no `other_id` yet, this asks whether the player may meet anyone."""
    meeting_requested.send(
        None, player_id=player_id, other_id=other_id, rated=rated, rematch_of=rematch_of
    )


def lock_both(player: Player, other: Player) -> None:
    if len(lock_players(player.pk, other.pk)) < 2:
        raise Refusal("not_available", _("That player has just left the site."))


def require_account(player: Player | None) -> None:
    if player is None or player.is_guest:
        raise Refusal("sign_in_needed")


def require_vacancy(room: Room) -> None:
    if room.has_expired:
        raise expiry_of(room.duel)
    if not room.is_empty(1):
        raise Refusal("room_full", about=_kind_of(room.game))
    if room.duel.status is Status.CANCELLED:
        raise Refusal("cancelled")


def _kind_of(game: Game) -> str:
    if game.rematch_of:
        return _("A rematch of a slow word duel") if game.days else _("A rematch of a word duel")
    if game.is_challenge:
        return (
            _("A challenge to a slow word duel") if game.days else _("A challenge to a word duel")
        )
    return _("A slow word duel") if game.days else _("A word duel")
