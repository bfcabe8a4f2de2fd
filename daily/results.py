"""What a player sees after a daily: everyone's results, and their own as text to share."""

from dataclasses import dataclass

from daily.models import Attempt, Challenge, Tally
from games.room.creating import PUZZLE_GUESSES
from games.rules import Duel, Reason
from games.stats.charts import Column, score_columns

KEYCAP = "\ufe0f\u20e3"
CLUES_PER_LINE = 8


@dataclass(frozen=True)
class Field:
    columns: list[Column]
    players: int
    # Among those who ended the day in time; players with equal scores share a place.
    place: int | None


def field_of(challenge: Challenge, own: int | None) -> Field:
    """`own` is the viewer's score as it is tallied, or None if their attempt has no place."""
    counts = dict(challenge.tallies.values_list("score", "players"))
    lost = counts.pop(Tally.LOST, 0)
    span = range(1, PUZZLE_GUESSES + 1) if challenge.series.is_puzzle else None
    columns = score_columns(counts, own, others=("Lost", lost, own == Tally.LOST), span=span)
    players = sum(counts.values()) + lost
    if own is None:
        return Field(columns, players, None)
    ahead = sum(count for score, count in counts.items() if own == Tally.LOST or score < own)
    return Field(columns, players, min(ahead + 1, players))


def outcome_of(duel: Duel) -> str:
    assert duel.ending is not None
    if score := duel.score(0):
        return f"Won in {score}"
    made = len(duel.sides[0].moves)
    return f"{'Lost' if duel.ending.reason is Reason.SOLVED else 'Gave up'} after {made}"


def label_of(attempt: Attempt, duel: Duel) -> str:
    """Its number, and a mark on a result that was not made while the day was open."""
    assert duel.ending is not None
    mark = "" if attempt.counts_at(duel.ending.at) else " (archive)"
    return f"No. {attempt.challenge.number}{mark}"


def share_text(attempt: Attempt, duel: Duel, link: str) -> str:
    """Has nothing that a messaging app would read as markup, a hashtag or a phone number."""
    marks = [f"{move.clue}{KEYCAP}" for move in duel.sides[0].moves]
    if duel.score(0):
        marks[-1] = "🏆"
    lines = ["".join(marks[n : n + CLUES_PER_LINE]) for n in range(0, len(marks), CLUES_PER_LINE)]
    heading = f"The Word Game {label_of(attempt, duel)}: {outcome_of(duel).lower()}"
    return "\n".join([heading, *lines, link])
