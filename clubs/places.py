"""Places and points. Pure. A score is a number of guesses, or None for a word not found."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import inf
from typing import Any

BEST_GAMES = 5
# The computer ends a daily duel in 13 guesses at most, and Daily Colours has six rows.
POINTS_BELOW = {"counts": 14, "colours": 7}


def places_by_score(scores: Sequence[int | None]) -> list[int]:
    """The lowest is first. Equal scores share a place, and those with none share the last."""
    return _places([inf if score is None else score for score in scores])


def places_by_points(points: Sequence[int]) -> list[int]:
    return _places([-earned for earned in points])


def places_by_solved(scores: Sequence[Sequence[int]]) -> list[int]:
    """From each player's scores on the words that they found: the most words, then the fewest."""
    return _places([(-len(own), sum(own)) for own in scores])


def _places(marks: Sequence[Any]) -> list[int]:
    ordered = sorted(marks)
    return [bisect_left(ordered, mark) + 1 for mark in marks]


def round_points(scores: Sequence[int | None]) -> list[int]:
    """One for finding the word, and one for each racer beaten."""
    return [
        0 if score is None else 1 + sum(other is None or other > score for other in scores)
        for score in scores
    ]


def daily_points(rules: str, score: int | None) -> int:
    return 1 + (0 if score is None else max(0, POINTS_BELOW[rules] - score))


def week_points(scores: Mapping[str, Sequence[int | None]]) -> int:
    """Each daily counts by itself, since which two share a day depends on the time zone."""
    return sum(
        sum(nlargest(BEST_GAMES, (daily_points(rules, score) for score in in_one_daily)))
        for rules, in_one_daily in scores.items()
    )
