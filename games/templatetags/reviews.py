"""The parts of a review's page."""

from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import pgettext, pgettext_lazy

from games.models import Game
from games.templatetags.tiles import as_word, guess_row
from games.wording.markup import as_html
from solver.review import GOOD_ENOUGH, WEAK

register = template.Library()

GRADES = (
    (98, pgettext_lazy("grade of a guess", "Best")),
    (GOOD_ENOUGH, pgettext_lazy("grade of a guess", "Strong")),
    (WEAK, pgettext_lazy("grade of a guess", "Fair")),
    (1, pgettext_lazy("grade of a guess", "Weak")),
    (0, pgettext_lazy("grade of a guess", "No help")),
)


@register.filter
def spelt(sentence: str, language: str) -> SafeString:
    return as_html(sentence, language)


@register.filter
def shown(side: dict[str, Any], word: str) -> SafeString:
    """A word as the sentences about this side have it."""
    commentary = side["commentary"]
    return as_html(commentary.show(word), commentary.review.case.language)


@register.filter
def possible_before(side: dict[str, Any], number: int) -> str:
    commentary = side["commentary"]
    return str(commentary.possible_before(commentary.review.verdicts[number - 1]))


@register.filter
def target(side: dict[str, Any]) -> SafeString:
    """For a heading, in which it needs no emphasis."""
    language = side["commentary"].review.case.language
    return as_word(side["spelling"], language)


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
    is_good = False
    if guess["carried"]:
        # Translators: it was made in the first try at this game.
        label = pgettext("grade of a guess", "Carried over")
    elif guess["past_the_list"]:
        label = pgettext("grade of a guess", "Not graded")
    else:
        grade = next(name for least, name in GRADES if guess["skill"] >= least)
        label = pgettext("grade of a guess", "Found it") if guess["won"] else str(grade)
        is_good = guess["skill"] >= GOOD_ENOUGH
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
