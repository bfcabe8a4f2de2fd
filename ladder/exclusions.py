"""Who has opted out of the leaderboard, and who is off the ladder and so plays no rated games."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from games.refusals import Refusal
from ladder.models import Exclusion

Cause = Exclusion.Cause


def exclusions_of(player: Player) -> set[str]:
    return set(player.ladder_exclusions.values_list("cause", flat=True))


def set_exclusion(player: Player, cause: Cause, *, excluded: bool) -> None:
    if excluded:
        Exclusion.objects.get_or_create(player=player, cause=cause)
    else:
        Exclusion.objects.filter(player=player, cause=cause).delete()


def unrank(player: Player, unranked: bool, **kwargs: Any) -> None:
    set_exclusion(player, Cause.UNRANKED, excluded=unranked)


def may_be_rated(player_ids: Iterable[int]) -> set[int]:
    """Those who have an account, and are not off the ladder."""
    accounts = Player.objects.filter(pk__in=list(player_ids), user__isnull=False)
    return set(
        accounts.exclude(ladder_exclusions__cause=Cause.UNRANKED).values_list("pk", flat=True)
    )


def check_pair(player_id: int, other_id: int | None, rated: bool, **kwargs: Any) -> None:
    if not rated:
        return
    unranked = Exclusion.objects.filter(player__in=[player_id, other_id], cause=Cause.UNRANKED)
    off = set(unranked.values_list("player", flat=True))
    if player_id in off:
        raise Refusal(
            "forbidden",
            _(
                "A moderator has taken you off the ladder, so you cannot play rated games. "
                "You can still play unrated ones."
            ),
            title=_("This game is rated"),
        )
    if off:
        raise Refusal(
            "not_available",
            _(
                "A rated game between you two is not possible just now. "
                "You can play an unrated one."
            ),
            title=_("This game is rated"),
        )
