"""A player's own defences, which follow them from room to room."""

from accounts.models import Player
from chat import delivery
from chat.models import Block, ChatOff
from games import rules, services
from games.rules import Status


def switch_chat(player: Player, *, on: bool) -> None:
    if on:
        ChatOff.objects.filter(player=player).delete()
    else:
        ChatOff.objects.get_or_create(player=player)
    delivery.push_to_rooms_of(player, opponents_too=True)


def block(player: Player, other: Player) -> None:
    Block.objects.get_or_create(player=player, blocked=other)
    # A rematch that was already asked for is called off. A game under way goes on, in silence.
    waiting = player.seats.filter(game__status=Status.CHOOSING, game__seats__player=other)
    for code in waiting.values_list("game__code", flat=True):
        with services.changing(code) as room:
            if not room.duel.started:
                room.duel = rules.void(room.duel, room.now)
    delivery.push_to_rooms_of(player)


def unblock(player: Player, other_id: int) -> None:
    player.blocks.filter(blocked=other_id).delete()
    delivery.push_to_rooms_of(player)
