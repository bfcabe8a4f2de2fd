"""A player's own defences, which follow them from room to room, and whom they may use them on."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from chat import delivery
from chat.models import Block, ChatOff
from chat.state import lines_kept_since, modes_with_chat
from common.database import latest_first
from games import rules
from games.models import OPEN_STATUSES, Game, Seat
from games.room.access import lock_both
from games.room.changes import changing
from games.rules import Status


def switch_chat(player: Player, *, on: bool) -> None:
    if on:
        ChatOff.objects.filter(player=player).delete()
    else:
        ChatOff.objects.get_or_create(player=player)
    delivery.push_to_rooms_of(player, opponents_too=True)


def block(player: Player, other: Player, known_as: str = "") -> None:
    with transaction.atomic():
        # So a pairing either sees the block, or has made its game by now.
        lock_both(player, other)
        made, _ = player.blocks.get_or_create(blocked=other, defaults={"known_as": known_as})
    # A rematch that was already asked for is called off. A game under way goes on, in silence.
    call_off(games_between(made).filter(status=Status.CHOOSING), by=player)
    delivery.push_to_rooms_of(player)


def unblock(player: Player, other_id: int) -> None:
    player.blocks.filter(blocked=other_id).delete()
    delivery.push_to_rooms_of(player)


def games_between(block: Block) -> QuerySet[Game]:
    unfinished = Game.objects.filter(status__in=OPEN_STATUSES)
    return unfinished.filter(seats__player=block.player_id).filter(seats__player=block.blocked_id)


def call_off(games: QuerySet[Game], by: Player | None = None) -> None:
    """With `by`, it is that player's own cancel: it costs what one does, and looks like one."""
    for code in games.order_by("pk").values_list("code", flat=True):
        with changing(code) as room:
            if room.duel.ending is None:
                seats = [seat.index for seat in room.seats if by and seat.player_id == by.pk]
                room.duel = rules.call_off(room.duel, seats, rules.CalledOff.LEFT, room.now)


def seats_facing(player: Player) -> QuerySet[Seat]:
    """The other seat of each of the player's online games, while someone holds it."""
    games = player.seats.filter(game__mode__in=modes_with_chat()).values("game")
    return Seat.objects.filter(game__in=games, player__isnull=False).exclude(player=player)


def still_reportable(player: Player) -> QuerySet[Seat]:
    """Those in rooms whose lines are still kept, the latest first."""
    seats = seats_facing(player).exclude(game__expires_at__lte=lines_kept_since(timezone.now()))
    return seats.select_related("game", "player__user").order_by(latest_first("game_id"))
