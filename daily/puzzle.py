"""A player's figures in Daily Colours, and a result as a grid to share."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Max

from accounts.models import Player
from daily import days
from daily.models import Attempt
from daily.series import PUZZLE
from games.charts import Column, score_columns
from games.rules import Duel
from games.services import PUZZLE_GUESSES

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


def figures_of(player: Player | None, today: date) -> Figures:
    """Of the days that were played to an end while they were open."""
    attempts = Attempt.objects.filter(player__in=[player], challenge__rules=PUZZLE.rules)
    rows = attempts.values_list(
        "challenge__date", "completed_the_day", "counts_until", "game__ended_at"
    ).annotate(score=Max("game__seats__score"))
    results = {
        day: (completed, score)
        for day, completed, until, ended_at, score in rows
        if completed or (until and ended_at and ended_at <= until)
    }
    solved = {day for day, (completed, _) in results.items() if completed}
    # Someone who has flown west may already have played a later date than today's.
    latest = max([today, *results])
    lost_latest = latest in results and latest not in solved
    return Figures(
        played=len(results),
        streak=0 if lost_latest else days.current_streak(solved, latest),
        best_streak=days.best_streak(solved),
        win_rate=round(100 * len(solved) / max(1, len(results))),
        scores=Counter(score for _, score in results.values() if score),
    )


def share_grid(attempt: Attempt, duel: Duel, link: str) -> str:
    score = f"{duel.score(0) or 'X'}/{duel.guess_limit}{', hard mode' if duel.hard else ''}"
    rows = (str(duel.rules.show(move.clue)).translate(SQUARES) for move in duel.sides[0].moves)
    return "\n".join([f"Daily Colours No. {attempt.challenge.number} {score}", *rows, link])
