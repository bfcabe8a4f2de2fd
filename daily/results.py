"""A day's results: each one that counts, and the tally of everyone's."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import pgettext

from daily.models import Attempt, Challenge, Tally
from daily.series import PUZZLE
from games.room.creation import PUZZLE_GUESSES
from games.rules import Reason
from games.stats.charts import Column, score_columns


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


def score_of(attempt: Attempt) -> int:
    return attempt.game.seats.get(index=0).score or Tally.LOST


def add_to_tally(attempt: Attempt) -> None:
    tally = attempt.challenge.tallies.get_or_create(score=score_of(attempt))[0]
    Tally.objects.filter(pk=tally.pk).update(players=F("players") + 1)


def remove_from_tally(attempt: Attempt) -> None:
    tally = attempt.challenge.tallies.filter(score=score_of(attempt), players__gt=0)
    tally.update(players=F("players") - 1)


@dataclass(frozen=True)
class Everyone:
    """How all the players of one day did."""

    columns: list[Column]
    players: int
    # Among those who ended the day in time; players with equal scores share a place.
    place: int | None


def everyones_results(challenge: Challenge, own: int | None) -> Everyone:
    """`own` is the viewer's score as it is tallied, or None if their attempt has no place."""
    counts = dict(challenge.tallies.values_list("score", "players"))
    lost = counts.pop(Tally.LOST, 0)
    span = range(1, PUZZLE_GUESSES + 1) if challenge.series.is_puzzle else None
    # Translators: there is room for about five letters.
    label = pgettext("under a column of a chart", "Lost")
    columns = score_columns(counts, own, others=(label, lost, own == Tally.LOST), span=span)
    players = sum(counts.values()) + lost
    if own is None:
        return Everyone(columns, players, None)
    ahead = sum(count for score, count in counts.items() if own == Tally.LOST or score < own)
    return Everyone(columns, players, min(ahead + 1, players))
