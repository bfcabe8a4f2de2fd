"""Figures laid out for the templates that draw them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

FEWEST_COLUMNS = 8
# Scores from here up share the last column.
LAST_SCORE = 20


@dataclass(frozen=True)
class Column:
    label: str
    count: int
    # Of the tallest column, in hundredths.
    height: int
    marked: bool


def score_columns(
    counts: Mapping[int, int],
    marked: int | None = None,
    others: tuple[str, int, bool] | None = None,
    span: range | None = None,
) -> list[Column]:
    """`others` is a last column for results with no score: its label, count and mark."""
    first = max(1, min(min(counts, default=1), LAST_SCORE - FEWEST_COLUMNS + 1) - 1)
    last = min(LAST_SCORE, max(max(counts, default=0), first + FEWEST_COLUMNS - 1))
    cells = [
        (
            f"{score}+" if score == LAST_SCORE else str(score),
            sum(count for made, count in counts.items() if min(made, LAST_SCORE) == score),
            marked is not None and min(marked, LAST_SCORE) == score,
        )
        for score in span or range(first, last + 1)
    ] + ([others] if others else [])
    tallest = max(1, *(count for _, count, _ in cells))
    return [Column(label, n, -(-100 * n // tallest), mark) for label, n, mark in cells]


@dataclass(frozen=True)
class LineChart:
    """Positions are percentages, from the left and from the top."""

    lines: list[list[tuple[float, float]]]
    levels: list[tuple[str, float]]
    steps: list[tuple[int, float]]


def _across(share: float) -> float:
    """The levels' labels take the left of a chart."""
    return round(17 + 80 * share, 1)


def skill_chart(skills: Sequence[int]) -> LineChart:
    """A point for each game, evenly spaced."""

    def y(skill: int) -> float:
        return round(94 - 0.9 * skill, 1)

    last = len(skills) - 1
    line = [(_across(n / last if last else 0.5), y(skill)) for n, skill in enumerate(skills)]
    return LineChart([line], [(str(skill), y(skill)) for skill in range(0, 101, 25)], [])


def narrowing_chart(fields: Sequence[Sequence[int]]) -> LineChart:
    """Words left after each guess, on a logarithmic scale. Zero, a win, has a level of its own."""
    most, last = max(map(max, fields)), max(1, max(map(len, fields)) - 1)

    def x(step: int) -> float:
        return _across(step / last)

    def y(words: int) -> float:
        return round(76 - 72 * math.log(words) / math.log(most), 1) if words else 88.0

    powers = [10**power for power in range(int(math.log10(most)) + 1)]
    return LineChart(
        lines=[[(x(step), y(words)) for step, words in enumerate(field)] for field in fields],
        levels=[(f"{words:,}", y(words)) for words in powers] + [("Found", y(0))],
        steps=[(step, x(step)) for step in range(0, last + 1, last // 12 + 1)],
    )
