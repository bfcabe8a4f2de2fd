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
# The middle of the space that the backdrop leaves for the clues, from its left and from its top.
CENTRE = 770, 315
# The width and height of that space. Clues that need more are made smaller.
SPACE = 500, 580
COUNTS_PER_ROW = 5


def draw(clues: Sequence[int | str | None], length: int, *, is_solved: bool) -> bytes:
    """As a PNG, for words of this length. None stands for clues that are left out."""
    parts = _parts()
    canvas = Image.fromarray(parts["backdrop"])
    rows = [np.hstack([parts[name] for name in row]) for row in _rows_of(clues, length, is_solved)]
    if rows:
        size = max(row.shape[1] for row in rows), sum(len(row) for row in rows)
        block, top = Image.new("RGB", size, canvas.getpixel((0, 0))), 0
        for row in rows:
            block.paste(Image.fromarray(row), (0, top))
            top += len(row)
        block.thumbnail(SPACE)
        canvas.paste(block, (CENTRE[0] - block.width // 2, CENTRE[1] - block.height // 2))
    canvas.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _rows_of(clues: Sequence[int | str | None], length: int, is_solved: bool) -> list[list[str]]:
    """The name of the part that goes in each place."""
    if any(isinstance(clue, str) for clue in clues):
        return [list(str(clue)) if clue else ["more"] for clue in clues]
    names = ["more" if clue is None else f"{clue} of {length}" for clue in clues]
    if is_solved:
        names[-1] = f"found of {length}"
    rows = range(math.ceil(len(names) / COUNTS_PER_ROW))
    return [names[row * COUNTS_PER_ROW :][:COUNTS_PER_ROW] for row in rows]


@cache
def _parts() -> dict[str, Pixels]:
    with np.load(PARTS) as stored:
        return dict(stored)
