"""Words and clues as tiles, for pages that explain the game."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from accounts.models import Player
from accounts.players import find_player
from common.wording import listed
from games.models import Game
from games.web import lesson
from solver.clues import Move
from solver.examples import Examples, examples_in
from solver.lexicon import current_lexicon
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import DEFAULT_LENGTH, WordSet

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
        spoken = ", ".join(map(_spoken, word, marks))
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


def _spoken(letter: str, mark: str) -> str:
    if mark == "placed":
        text = pgettext("a colour clue, read aloud", "%(letter)s placed")
    elif mark == "elsewhere":
        text = pgettext("a colour clue, read aloud", "%(letter)s elsewhere")
    else:
        text = pgettext("a colour clue, read aloud", "%(letter)s missing")
    return text % {"letter": letter.upper()}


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


@register.simple_tag(takes_context=True)
def examples_here(context: template.RequestContext) -> Examples:
    """In the language of the page's game, or else in the visitor's."""
    game = context.get("game")
    return examples_in(game.language) if game else lesson.examples_for(find_player(context.request))


@register.simple_tag
def examples_of(player: Player | None) -> Examples:
    """For a page that has its visitor already, and so saves a query."""
    return lesson.examples_for(player)


@register.filter
def as_word(word: str, language: str) -> SafeString:
    """A word or a letter of the game, for a sentence that may be in another language."""
    return format_html('<span lang="{}" translate="no">{}</span>', language, word.upper())


@register.filter
def as_letters(letters: Iterable[str], language: str) -> SafeString:
    """As in "K, E and R"."""
    return mark_safe(listed(as_word(letter, language) for letter in letters))


class Example(NamedTuple):
    """Two words that share two letters: one in its place, and one elsewhere."""

    word_set: WordSet
    guess: str
    secret: str
    placed: str
    elsewhere: str


@register.simple_tag
def first_example(source: Game | Examples) -> Example:
    """The one that explains a game's clues, in its own words."""
    return _example_in(source.word_set)


@cache
def _example_in(word_set: WordSet) -> Example:
    for secret, guess in _pairs_in(word_set):
        colours = _colours(guess, secret)
        if colours.count("g") == colours.count("y") == 1:
            return Example(word_set, guess, secret, *(guess[colours.index(c)] for c in "gy"))
    raise LookupError(f"No two everyday words of {word_set} make an example.")


def _pairs_in(word_set: WordSet) -> Iterable[tuple[str, str]]:
    if word_set.length == DEFAULT_LENGTH:
        clues = examples_in(word_set.language.code).clues
        return [(clues.secret, clues.two)]
    plain = [word for word in current_lexicon(word_set).everyday if len(set(word)) == len(word)]
    return permutations(plain, 2)


def _colours(guess: str, secret: str) -> str:
    return str(COLOURS.show(Move(guess, COLOURS.clue(guess, secret))))


@register.filter
def is_cyrillic(letters: str) -> bool:
    return any(unicodedata.name(letter).startswith("CYRILLIC") for letter in letters)
