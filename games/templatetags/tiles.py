"""Words and clues as tiles, for pages that explain the game."""

from typing import Any

from django import template

from solver.rulesets import COUNTS

register = template.Library()


@register.inclusion_tag("parts/example.html")
def guess_row(word: str, clue: int, won: bool = False) -> dict[str, Any]:
    return {"word": word, "tiles": [(c, "proven" if won else "") for c in word], "clue": clue}


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.inclusion_tag("parts/example.html")
def example(guess: str, secret: str, proven: str = "", absent: str = "") -> dict[str, Any]:
    """One guess, with the clue that the real rules give it against `secret`."""
    marks = dict.fromkeys(absent, "absent") | dict.fromkeys(proven, "proven")
    return {
        "word": guess,
        "tiles": [(letter, marks.get(letter, "")) for letter in guess],
        "clue": COUNTS.clue(guess, secret),
    }
