"""The `free_text` command, by which a player agrees to type freely with a stranger."""

from chat import delivery
from chat.guards import has_chat, require_chat
from chat.models import Consent
from chat.standing import standings
from chat.strangers import Agreement, first_game_of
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
    answer = before.answers.get(seat)
    if answer and answer.agrees == agrees:
        return
    # An answer that changes has been a no at one time or the other.
    fields = {"player": row.player, "agrees": agrees, "has_said_no": bool(answer) or not agrees}
    Consent.objects.update_or_create(seat=row, defaults=fields)

    is_news = Agreement.of(first).shown_to(1 - seat) != before.shown_to(1 - seat)
    shared = live_seats(opponent).filter(game__strangers=True, game__seats__player=row.player)
    for theirs in shared:
        delivery.push(theirs.game.code, (0, 1) if is_news else [1 - theirs.index])
