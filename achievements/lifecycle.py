"""This app's part in signing in, in a profile's summary and in the download."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from achievements.models import Scan, Step
from achievements.progress import catch_up, earned_in, progress_of
from daily.models import Forward
from games.models import Seat
from games.room.view import timestamp


def catch_up_first(player_ids: Sequence[int], **kwargs: Any) -> None:
    """So that a merge has only steps to move, and no games to search while it holds its locks."""
    for player_id in player_ids:
        catch_up(player_id)


def move_steps(guest: Player, player: Player, **kwargs: Any) -> None:
    """A game that the merge has taken from the player takes its steps with it.

    That is a second try at one daily, or the guest's side of a duel with their own account.
    """
    guest.steps.update(player=player)
    given_up = Forward.objects.filter(attempt__player=player).values("code")
    helped = player.attempts.filter(tried_elsewhere=True).values("game__code")
    vacated = Seat.objects.filter(
        game__code=OuterRef("game_code"), index=OuterRef("seat_index"), player=None
    )
    dropped, _ = Step.objects.filter(
        Q(game_code__in=given_up) | Q(game_code__in=helped) | Exists(vacated), player=player
    ).delete()
    if dropped:  # A later game may now be the step that counts.
        Scan.objects.filter(player=player).delete()


def summarise(player: Player, **kwargs: Any) -> dict[str, Any]:
    earned = [
        {
            "key": one.achievement.key,
            "name": str(one.achievement.name),
            "earned_at": timestamp(one.latest.made_at),
        }
        for one in earned_in(progress_of(player.pk))
    ]
    return {"achievements": earned}


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    begun = [
        {
            "key": one.achievement.key,
            "goal": one.achievement.goal,
            "earned_at": one.latest.made_at if one.is_earned else None,
            "games": [step.game_code for step in one.steps.values()],
        }
        for one in progress_of(player.pk)
        if one.done
    ]
    return {"achievements": begun}
