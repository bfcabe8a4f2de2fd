"""Words and clues as tiles, for pages that explain the game."""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Any

from django import template

from solver.clues import Move
from solver.rulesets import COLOURS, COUNTS

register = template.Library()

COLOUR_MARKS = {"g": "placed", "y": "elsewhere", "-": "missing"}


@register.inclusion_tag("parts/guess_row.html")
def guess_row(
    word: str,
    clue: int | str,
    won: bool = False,
    proven: Mapping[str, int] | None = None,
    absent: Container[str] = (),
) -> dict[str, Any]:
    if isinstance(clue, str):
        marks = [COLOUR_MARKS[colour] for colour in clue]
        spoken = ", ".join(f"{c.upper()} {mark}" for c, mark in zip(word, marks, strict=True))
        return {"word": word, "tiles": list(zip(word, marks, strict=True)), "spoken": spoken}
    if won:
        return {"word": word, "tiles": [(c, "placed") for c in word], "clue": clue, "spoken": ""}
    # No row shows more green copies of a letter than are proven.
    greens = Counter(proven)
    tiles = [
        (c, "proven" if word.count(c, 0, place) < greens[c] else "absent" if c in absent else "")
        for place, c in enumerate(word)
    ]
    return {"word": word, "tiles": tiles, "clue": clue, "spoken": ""}


@register.inclusion_tag("parts/guess_row.html")
def colour_example(guess: str, secret: str) -> dict[str, Any]:
    return guess_row(guess, COLOURS.show(Move(guess, COLOURS.clue(guess, secret))))


@register.inclusion_tag("parts/guess_row.html")
def example(guess: str, secret: str, proven: str = "", absent: str = "") -> dict[str, Any]:
    """One guess, with the clue that the real rules give it against `secret`."""
    found = "placed" if guess == secret else "proven"
    marks = dict.fromkeys(absent, "absent") | dict.fromkeys(proven, found)
    return {
        "word": guess,
        "tiles": [(letter, marks.get(letter, "")) for letter in guess],
        "clue": COUNTS.clue(guess, secret),
        "spoken": "",
    }
