"""Figures laid out for the templates that draw them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import pgettext

from common import wording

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
    return columns(cells)


def columns(cells: Sequence[tuple[str, int, bool]]) -> list[Column]:
    """From each one's label, count and mark."""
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


def _trend_chart(figures: Sequence[int], levels: range) -> LineChart:
    """A point for each figure, evenly spaced, between the first level and the last."""

    def y(figure: int) -> float:
        return round(94 - 90 * (figure - levels[0]) / (levels[-1] - levels[0]), 1)

    last = len(figures) - 1
    line = [(_across(n / last if last else 0.5), y(figure)) for n, figure in enumerate(figures)]
    return LineChart([line], [(str(level), y(level)) for level in levels], [])


def skill_chart(skills: Sequence[int]) -> LineChart:
    return _trend_chart(skills, range(0, 101, 25))


def rating_chart(ratings: Sequence[int]) -> LineChart:
    """Between round numbers, with at most five levels."""
    low, high, step = min(ratings), max(ratings), 25
    while high // step - low // step >= 4:
        step *= 2
    return _trend_chart(ratings, range(low // step * step, high // step * step + step + 1, step))


def narrowing_chart(fields: Sequence[Sequence[int]]) -> LineChart:
    """Words left after each guess, on a logarithmic scale. Zero, a win, has a level of its own."""
    most, last = max(map(max, fields)), max(1, max(map(len, fields)) - 1)

    def x(step: int) -> float:
        return _across(step / last)

    def y(words: int) -> float:
        return round(76 - 72 * math.log(words) / math.log(most), 1) if words else 88.0

    # Translators: the word was found. There is room for about seven letters.
    found = pgettext("level of a chart", "Found")
    powers = [10**power for power in range(int(math.log10(most)) + 1)]
    return LineChart(
        lines=[[(x(step), y(words)) for step, words in enumerate(field)] for field in fields],
        levels=[(wording.figure(words), y(words)) for words in powers] + [(found, y(0))],
        steps=[(step, x(step)) for step in range(0, last + 1, last // 12 + 1)],
    )
