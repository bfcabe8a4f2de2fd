"""The `free_text` command, by which a player agrees to type freely with a stranger."""

from chat import delivery
from chat.guards import has_chat, require_chat
from chat.models import Consent
from chat.standing import standings
from chat.strangers import Agreement, Offer, first_game_of
from chat.talking import Switch, has_company, opponent_in, require_voice
from games.commands.moving import Outcome
from games.commands.registry import command
from games.refusals import Refusal
from games.room.access import Caller
from games.room.changing import changing
from games.room.state import Room
from games.upkeep.account_changes import live_seats


def _is_offered(room: Room, seat: int) -> bool:
    return room.game.strangers and has_chat(room, seat) and has_company(room, seat)


@command("free_text", Switch, _is_offered)
def free_text(caller: Caller, request: Switch) -> Outcome:
    room = Room.load(caller.code)
    seat = caller.seat_in(room)
    require_chat(room)
    if not room.game.strangers:
        raise Refusal("not_available", "Friends can always type freely.")
    if request.on:
        require_voice(room.seats[seat].player_id, standings(room)[seat])
    # One lock for the pair, though one of them may have gone on to the rematch.
    with changing(first_game_of(room)) as first:
        _answer(first, caller.seat_in(first), agrees=request.on)
    return room, seat


def _answer(first: Room, seat: int, *, agrees: bool) -> None:
    row, opponent, before = first.seats[seat], opponent_in(first, seat), Agreement.of(first)
    offer = before.offer_after(seat, agrees=agrees)
    fields = {"player": row.player, "agrees": agrees, "offer": offer}
    Consent.objects.update_or_create(seat=row, defaults=fields)
    # A yes and a no both answer the opponent's offer.
    Consent.objects.filter(seat=first.seats[1 - seat], offer=Offer.STANDING).update(
        offer=Offer.SPENT
    )

    after = Agreement.of(first)
    # Nobody else is sent anything, or a frame would give a no away.
    changed = [index for index in (0, 1) if after.shown_to(index) != before.shown_to(index)]
    for shared in live_seats(opponent).filter(game__strangers=True, game__seats__player=row.player):
        delivery.push(shared.game.code, changed)
