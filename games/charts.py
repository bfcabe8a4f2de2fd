"""Counts of scores as the columns of a chart."""

from collections.abc import Mapping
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
        for score in range(first, last + 1)
    ] + ([others] if others else [])
    tallest = max(1, *(count for _, count, _ in cells))
    return [Column(label, n, -(-100 * n // tallest), mark) for label, n, mark in cells]
