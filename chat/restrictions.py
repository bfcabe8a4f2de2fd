"""Who may not speak or meet: the sanctions and blocks in force, and what a player is told."""

from collections.abc import Collection
from typing import Any, NamedTuple, TypedDict

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.lifecycle import lock_player
from chat.models import Block, Decision
from games.refusals import Refusal

_REFUSED_AS = {Decision.Action.SUSPEND: "suspended", Decision.Action.MUTE: "muted"}
_LIFTED = {
    Decision.Action.WARN.value: gettext_lazy("Your warning has been withdrawn."),
    Decision.Action.MUTE.value: gettext_lazy("Your mute has been lifted."),
    Decision.Action.SUSPEND.value: gettext_lazy("Your suspension has been lifted."),
    Decision.Action.UNRANK.value: gettext_lazy(
        "You are back on the ladder, and can play rated games again."
    ),
}


class Notice(TypedDict):
    id: int
    text: str


class Notices(NamedTuple):
    """Each has the latest first."""

    in_force: list[Notice]
    lifted: list[Notice]


def require_free_of(player_id: int | None, *actions: Decision.Action) -> None:
    if sanction := longest_of(player_id, *actions):
        raise Refusal(_REFUSED_AS[Decision.Action(sanction.action)], sanction.notice)


def lock_if_free_of(player_id: int, *actions: Decision.Action) -> None:
    """Before saving something of the player's, so that no merge, deletion or sanction misses it."""
    if not lock_player(player_id):
        raise Refusal("unavailable", _("You have just signed in or out. Try again."), retry_after=1)
    require_free_of(player_id, *actions)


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


def notices_for(player_id: int | None) -> Notices:
    # Few players have any decision, and the full question is a costly one.
    if player_id is None or not Decision.objects.filter(player=player_id).exists():
        return Notices([], [])
    theirs = Decision.objects.filter(player=player_id)
    decisions = (theirs.in_force() | theirs.lately_lifted()).select_related("undone_by")
    in_force, lifted = [], []
    # Of each kind only the latest is said to be lifted, and not while another like it stands.
    spoken_for = {decision.action for decision in decisions if not hasattr(decision, "undone_by")}
    for decision in decisions:
        if not hasattr(decision, "undone_by"):
            in_force.append(Notice(id=decision.pk, text=decision.notice))
        elif decision.action not in spoken_for:
            spoken_for.add(decision.action)
            lifted.append(Notice(id=decision.undone_by.pk, text=str(_LIFTED[decision.action])))
    return Notices(in_force, lifted)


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
        raise Refusal("blocked", _("You have blocked this player. Your profile can undo that."))
    if blockers or is_suspended(other_id):
        raise Refusal("blocked")
