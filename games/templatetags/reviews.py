"""The parts of a review's page."""

import re
from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.models import Game
from games.templatetags.tiles import guess_row
from solver.review import GOOD_ENOUGH, WEAK, Left
from solver.review_commentary import words_left as describe_words_left

register = template.Library()

GRADES = ((98, "Best"), (GOOD_ENOUGH, "Strong"), (WEAK, "Fair"), (1, "Weak"), (0, "No help"))
_WORD = re.compile(r"\b[^\W\d_]+\b")


@register.filter
def spelt(sentence: str, language: str) -> SafeString:
    """Sets the game's words and letters apart, and keeps them from being translated."""

    def set_apart(word: re.Match[str]) -> str:
        bold = format_html('<b lang="{}" translate="no">{}</b>', language, word[0])
        return bold if word[0].isupper() else word[0]

    return mark_safe(_WORD.sub(set_apart, escape(sentence)))


@register.filter
def words_left(left: dict[str, Any], everyday: int | None) -> str:
    return describe_words_left(Left(**left), bool(everyday))


@register.filter
def numbered(side: dict[str, Any], number: int) -> Any:
    return side["guesses"][number - 1]


@register.inclusion_tag("review/result.html")
def duel_result(game: Game, sides: list[dict[str, Any]]) -> dict[str, Any]:
    starter, second = sorted(sides, key=lambda side: side["seat"] != game.starter)
    winner = next((side for side in sides if side["result"] == "won"), None)
    return {"game": game, "starter": starter, "second": second, "winner": winner}


@register.inclusion_tag("review/played.html")
def played(
    game: Game, guess: dict[str, Any], point: dict[str, Any] | None = None
) -> dict[str, Any]:
    """A guess with its grade. At a turning point, its letters are marked as they were known."""
    grade = next(name for least, name in GRADES if guess["skill"] >= least)
    label = "Carried over" if guess["carried"] else "Found it" if guess["won"] else grade
    label = "Not graded" if guess["past_the_list"] and not guess["carried"] else label
    is_good = label in {grade, "Found it"} and guess["skill"] >= GOOD_ENOUGH
    return {"game": game, "guess": guess, "point": point, "label": label, "is_good": is_good}


@register.inclusion_tag("review/evidence.html")
def evidence(game: Game, side: dict[str, Any], point: dict[str, Any]) -> dict[str, Any]:
    """The guesses that a turning point's deductions rest on, marked as the board had them."""
    rows = []
    for number in sorted({n for found in point["deductions"] for n in found["guesses"]}):
        guess = numbered(side, number)
        row = guess_row(guess["word"], guess["clue"], False, point["proven"], point["impossible"])
        rows.append(row | {"number": number})
    return {"rows": rows, "language": game.language}
