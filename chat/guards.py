"""Who may not speak, and who may not meet."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet

from chat.models import Block, Decision
from games.modes import modes_where
from games.refusals import Refusal
from games.room.state import Room
from games.rules import expiry_of

NOBODY_THERE = "There is nobody in the other seat."
_REFUSED_AS = {Decision.Action.SUSPEND: "suspended", Decision.Action.MUTE: "muted"}


def modes_with_chat() -> list[str]:
    return modes_where(lambda traits: traits.chat)


def has_chat(room: Room, seat: int) -> bool:
    return room.traits.chat and not room.has_expired


def require_chat(room: Room) -> None:
    require_lines(room)
    if room.has_expired:
        raise expiry_of(room.duel)


def lines_kept_since(now: datetime) -> datetime:
    """A room that expired before this has lost its lines, or is about to."""
    return now - timedelta(days=settings.CHAT_KEPT_DAYS)


def keeps_lines(room: Room) -> bool:
    """Reporting and blocking outlast the chat, for as long as there is evidence."""
    expires_at = room.game.expires_at
    return room.traits.chat and (expires_at is None or expires_at > lines_kept_since(room.now))


def require_lines(room: Room) -> None:
    if not room.traits.chat:
        raise Refusal("not_available", "Only online games have chat.")
    if not keeps_lines(room):
        raise Refusal("expired", "This room has expired, and its messages are no longer kept.")


def require_free_of(player_id: int | None, *actions: Decision.Action) -> None:
    if sanction := longest_of(player_id, *actions):
        raise Refusal(_REFUSED_AS[Decision.Action(sanction.action)], sanction.notice)


def longest_of(player_id: int | None, *actions: Decision.Action) -> Decision | None:
    """Of the player's sanctions of these kinds, the one in force that ends last."""
    sanctions = Decision.objects.filter(player__in=[player_id], action__in=actions).in_force()
    return sanctions.order_by(F("until").desc(nulls_first=True)).first()


def is_under(player_id: int, sanction: Decision.Action) -> bool:
    return Decision.objects.filter(player=player_id, action=sanction).in_force().exists()


def is_suspended(player_id: int) -> bool:
    return is_under(player_id, Decision.Action.SUSPEND)


def suspended_players() -> QuerySet[Decision, Any]:
    suspensions = Decision.objects.filter(action=Decision.Action.SUSPEND, player__isnull=False)
    return suspensions.in_force().values("player")


def estranged_from(player_id: int) -> set[int]:
    """Everyone whom the player has blocked, or who has blocked them."""
    blocks = Block.objects.filter(Q(player=player_id) | Q(blocked=player_id))
    return {one for pair in blocks.values_list("player", "blocked") for one in pair} - {player_id}


def blocks_among(player_ids: Collection[int]) -> list[tuple[int, int]]:
    blocks = Block.objects.filter(player__in=player_ids, blocked__in=player_ids)
    return list(blocks.values_list("player", "blocked"))


def check_pair(player_id: int, other_id: int | None, **kwargs: Any) -> None:
    require_free_of(player_id, Decision.Action.SUSPEND)
    if other_id is None:
        return
    blocks = Block.objects.filter(
        Q(player=player_id, blocked=other_id) | Q(player=other_id, blocked=player_id)
    )
    blockers = set(blocks.values_list("player", flat=True))
    if player_id in blockers:
        raise Refusal("blocked", "You have blocked this player. Your profile can undo that.")
    if blockers or is_suspended(other_id):
        raise Refusal("blocked")
