"""A player's figures in Daily Colours, and a result as a grid to share."""

from collections import Counter
from dataclasses import dataclass

from daily import results
from daily.history import History
from daily.models import Attempt
from games.room.creating import PUZZLE_GUESSES
from games.rules import Duel
from games.stats.charts import Column, score_columns

SQUARES = str.maketrans({"g": "🟩", "y": "🟨", "-": "⬜"})


@dataclass(frozen=True)
class Figures:
    played: int
    streak: int
    best_streak: int
    # In whole percent.
    win_rate: int
    # Wins, by number of guesses.
    scores: dict[int, int]

    def columns(self, marked: int | None) -> list[Column]:
        return score_columns(self.scores, marked, span=range(1, PUZZLE_GUESSES + 1))


def figures_in(history: History) -> Figures:
    """Of the days that counted: solved in time, or missed."""
    won, played = len(history.completed), len(history.completed | history.missed)
    return Figures(
        played=played,
        streak=history.streak,
        best_streak=history.best,
        win_rate=round(100 * won / max(1, played)),
        scores=Counter(score for day in history.completed if (score := history.played[day].score)),
    )


def share_grid(attempt: Attempt, duel: Duel, link: str) -> str:
    score = f"{duel.score(0) or 'X'}/{duel.guess_limit}{', hard mode' if duel.hard else ''}"
    rows = (str(duel.rules.show(move.clue)).translate(SQUARES) for move in duel.sides[0].moves)
    return "\n".join([f"Daily Colours {results.label_of(attempt, duel)} {score}", *rows, link])
