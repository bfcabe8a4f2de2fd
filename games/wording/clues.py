"""What a colour clue showed, which hints, reviews and hard mode all say."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from solver.clues import Conflict

# Writes a word or a letter of the game, as it is to stand in a sentence.
Show = Callable[[str], str]


def conflict_in_words(conflict: Conflict, show: Show) -> str:
    number = conflict.number
    match conflict.kind:
        case "is_at":
            # Translators: as in "PAPER showed that letter 3 is P".
            text = _("%(word)s showed that letter %(place)s is %(letter)s.")
        case "is_not_at":
            text = _("%(word)s showed that letter %(place)s is not %(letter)s.")
        case "at_least" if number == 1:
            text = _("%(word)s showed that the word has the letter %(letter)s.")
        case "at_least":
            text = ngettext(
                "%(word)s showed that the word has %(count)s of the letter %(letter)s.",
                "%(word)s showed that the word has %(count)s of the letter %(letter)s.",
                number,
            )
        case "at_most" if number == 0:
            text = _("%(word)s showed that the word has no letter %(letter)s.")
        case "at_most":
            text = ngettext(
                "%(word)s showed that the word has only %(count)s of the letter %(letter)s.",
                "%(word)s showed that the word has only %(count)s of the letter %(letter)s.",
                number,
            )
    values = {"word": show(conflict.word), "letter": show(conflict.letter)}
    return text % (values | {"place": number, "count": number})
