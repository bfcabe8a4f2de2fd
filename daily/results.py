"""A day's results: each one that counts, the tally of everyone's, and a player's own as text."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.names import isolated
from common.wording import colon
from daily.models import Attempt, Challenge, Tally
from daily.series import PUZZLE, Series
from games.emoji import clue_lines
from games.room.creation import PUZZLE_GUESSES
from games.rules import Duel, Reason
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


def win_in_words(score: int, series: Series) -> str:
    if series.is_puzzle:
        # Translators: the score is a number of guesses. Room is tight.
        return _("Solved in %(score)s") % {"score": score}
    # Translators: the score is a number of guesses. Room is tight.
    return _("Won in %(score)s") % {"score": score}


def outcome_of(attempt: Attempt, duel: Duel) -> str:
    assert duel.ending is not None
    series, made = attempt.challenge.series, {"guesses": len(duel.sides[0].moves)}
    if score := duel.score(0):
        return win_in_words(score, series)
    if series.is_puzzle:
        return _("Not solved")
    if duel.ending.reason is Reason.SOLVED:
        # Translators: the value is a bare number.
        return _("Lost after %(guesses)s") % made
    # Translators: the value is a bare number.
    return _("Gave up after %(guesses)s") % made


def share_text(attempt: Attempt, duel: Duel) -> str:
    """Has nothing that a messaging app would read as markup, a hashtag or a phone number."""
    assert duel.ending is not None
    daily, series = attempt.challenge, attempt.challenge.series
    remark = "" if attempt.counts_at(duel.ending.at) else " ({})".format(_("archive"))
    if series.is_puzzle:
        heading = f"{series.title_of(daily.date)}{remark} {duel.score(0) or 'X'}/{duel.guess_limit}"
        if duel.hard:
            heading += ", " + _("hard mode")
    else:
        # Translators: no # here, since messaging apps would make a hashtag of it.
        number = series.labelled(_("No. %(number)s") % {"number": daily.number})
        site = isolated(settings.SITE_NAME)
        heading = f"{site} {number}{remark}{colon()} {_shared_outcome(duel)}"
    return "\n".join([heading, *clue_lines(duel, 0)])


def _shared_outcome(duel: Duel) -> str:
    assert duel.ending is not None
    made = {"guesses": len(duel.sides[0].moves)}
    if duel.score(0):
        return pgettext("after a colon; a bare number", "won in %(guesses)s") % made
    if duel.ending.reason is Reason.SOLVED:
        return pgettext("after a colon; a bare number", "lost after %(guesses)s") % made
    return pgettext("after a colon; a bare number", "gave up after %(guesses)s") % made
