"""Words and clues as tiles, for pages that explain the game."""

import unicodedata
from collections import Counter
from collections.abc import Container, Mapping
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

from django import template

from games.models import Game
from solver.clues import Move
from solver.lexicon import current_lexicon
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import CLASSIC, WordSet

register = template.Library()

COLOUR_MARKS = {"g": "placed", "y": "elsewhere", "-": "missing"}


@register.inclusion_tag("parts/guess_row.html")
def guess_row(
    word: str,
    clue: int | str,
    won: bool = False,
    proven: Mapping[str, int] | None = None,
    absent: Container[str] = (),
    language: str = "",
) -> dict[str, Any]:
    row = {"word": word, "language": language}
    if isinstance(clue, str):
        marks = [COLOUR_MARKS[colour] for colour in clue]
        spoken = ", ".join(f"{c.upper()} {mark}" for c, mark in zip(word, marks, strict=True))
        return row | {"tiles": list(zip(word, marks, strict=True)), "spoken": spoken}
    if won:
        return row | {"tiles": [(c, "placed") for c in word], "clue": clue, "spoken": ""}
    # No row shows more green copies of a letter than are proven.
    greens = Counter(proven)
    tiles = [
        (c, "proven" if word.count(c, 0, place) < greens[c] else "absent" if c in absent else "")
        for place, c in enumerate(word)
    ]
    return row | {"tiles": tiles, "clue": clue, "spoken": ""}


@register.inclusion_tag("parts/guess_row.html")
def colour_example(guess: str, secret: str, language: str = "") -> dict[str, Any]:
    return guess_row(guess, _colours(guess, secret), language=language)


@register.inclusion_tag("parts/guess_row.html")
def example(
    guess: str, secret: str, proven: str = "", absent: str = "", language: str = ""
) -> dict[str, Any]:
    """One guess, with the clue that the real rules give it against `secret`."""
    found = "placed" if guess == secret else "proven"
    marks = dict.fromkeys(absent, "absent") | dict.fromkeys(proven, found)
    return {
        "word": guess,
        "tiles": [(letter, marks.get(letter, "")) for letter in guess],
        "clue": COUNTS.clue(guess, secret),
        "spoken": "",
        "language": language,
    }


class Example(NamedTuple):
    """Two words that share two letters: one in its place, and one elsewhere."""

    word_set: WordSet
    guess: str
    secret: str
    placed: str
    elsewhere: str


@register.simple_tag
def first_example(game: Game | None) -> Example:
    """The one that explains a game's clues, in its own words."""
    return _example_in(game.word_set if game else CLASSIC)


@cache
def _example_in(word_set: WordSet) -> Example:
    if word_set == CLASSIC:
        return Example(word_set, "crane", "apple", "e", "a")
    plain = [word for word in current_lexicon(word_set).everyday if len(set(word)) == len(word)]
    for secret, guess in permutations(plain, 2):
        colours = _colours(guess, secret)
        if colours.count("g") == colours.count("y") == 1:
            return Example(word_set, guess, secret, *(guess[colours.index(c)] for c in "gy"))
    raise LookupError(f"No two everyday words of {word_set} make an example.")


def _colours(guess: str, secret: str) -> str:
    return str(COLOURS.show(Move(guess, COLOURS.clue(guess, secret))))


@register.filter
def is_cyrillic(letters: str) -> bool:
    return any(unicodedata.name(letter).startswith("CYRILLIC") for letter in letters)
