"""The language and length that a request asks for, and those that its player has chosen.

The API is classic unless it is told otherwise. Pages and their forms follow the player.
"""

from django.http import HttpRequest

from accounts.models import Player
from games.refusals import require_one_of
from solver.word_sets import (
    DEFAULT_LANGUAGE,
    DEFAULT_LENGTH,
    LENGTHS,
    Language,
    WordSet,
    languages,
    word_set,
)


def checked_word_set(
    language: str = DEFAULT_LANGUAGE, length: int | str = DEFAULT_LENGTH
) -> WordSet:
    require_one_of("language", language, languages())
    require_one_of("length", str(length), [*map(str, LENGTHS)])  # A form sends it as text.
    return word_set(language, int(length))


def usual_word_set(player: Player | None) -> WordSet:
    if player is None or player.word_language not in languages():
        return word_set()
    return word_set(player.word_language, player.word_length or DEFAULT_LENGTH)


def language_for(request: HttpRequest, player: Player | None) -> Language:
    """For a page or a form: the one that it names, or else the player's."""
    named = request.POST.get("language") or request.GET.get("language")
    return (checked_word_set(named) if named else usual_word_set(player)).language
