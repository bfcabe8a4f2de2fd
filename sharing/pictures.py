"""The picture in a result's preview: its clues, pasted on to a backdrop.

scripts/build_assets.py draws the parts in a browser, so the server needs no fonts.
"""

import math
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]

PARTS = Path(__file__).with_name("picture_parts.npz")
# The middle of the space that a backdrop leaves for the clues, from its top and from its left.
CENTRE = 315, 890
COUNTS_PER_ROW = 5


def draw(clues: Sequence[int | str | None], *, is_solved: bool) -> bytes:
    """As a PNG. None stands for clues that are left out."""
    parts = _parts()
    canvas = parts["solved" if is_solved else "unsolved"].copy()
    rows = [np.hstack([parts[name] for name in row]) for row in _rows_of(clues, is_solved)]
    top = CENTRE[0] - sum(len(row) for row in rows) // 2
    left = CENTRE[1] - max((row.shape[1] for row in rows), default=0) // 2
    for row in rows:
        height, width, _ = row.shape
        canvas[top : top + height, left : left + width] = row
        top += height
    Image.fromarray(canvas).save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _rows_of(clues: Sequence[int | str | None], is_solved: bool) -> list[list[str]]:
    """The name of the part that goes in each place."""
    if any(isinstance(clue, str) for clue in clues):
        return [list(str(clue)) if clue else ["more"] for clue in clues]
    names = ["more" if clue is None else str(clue) for clue in clues]
    if is_solved:
        names[-1] = "found"
    rows = range(math.ceil(len(names) / COUNTS_PER_ROW))
    return [names[row * COUNTS_PER_ROW :][:COUNTS_PER_ROW] for row in rows]


@cache
def _parts() -> dict[str, Pixels]:
    with np.load(PARTS) as stored:
        return dict(stored)
