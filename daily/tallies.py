"""Keeping each day's count of results."""

from typing import Any

from django.db.models import F, Q, QuerySet

from daily.models import Attempt, Tally
from daily.series import PUZZLE
from games.rules import Reason


def has_result(attempt: Attempt) -> bool:
    """Whether it ended in time with a win or a loss. Giving up loses a puzzle, but not a duel."""
    game = attempt.game
    if game.ended_at is None or not attempt.counts_at(game.ended_at):
        return False
    return attempt.challenge.series.is_puzzle or game.end_reason == Reason.SOLVED.value


def with_results() -> QuerySet[Any]:
    """The attempts for which `has_result` holds. Each has its `score`, which is None for a loss."""
    is_played_out = Q(challenge__rules=PUZZLE.rules) | Q(game__end_reason=Reason.SOLVED)
    return Attempt.objects.filter(
        is_played_out, game__ended_at__lte=F("counts_until"), game__seats__index=0
    ).annotate(score=F("game__seats__score"))


def add(attempt: Attempt) -> None:
    tally, _ = attempt.challenge.tallies.get_or_create(score=score_of(attempt))
    Tally.objects.filter(pk=tally.pk).update(players=F("players") + 1)


def remove(attempt: Attempt) -> None:
    tally = attempt.challenge.tallies.filter(score=score_of(attempt), players__gt=0)
    tally.update(players=F("players") - 1)


def score_of(attempt: Attempt) -> int:
    return attempt.game.seats.get(index=0).score or Tally.LOST
