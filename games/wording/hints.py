"""A hint in words. Games store the solver's findings, so a code that was released is kept here."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.wording import figure, listed
from games.wording.clues import Show, conflict_in_words
from solver.clues import Conflict
from solver.hints import Finding
from solver.lexicon import spelling_of
from solver.word_sets import WordSet


def hint_in_words(findings: Iterable[Finding], word_set: WordSet) -> str:
    def show(word: str) -> str:
        # The dictionary's spelling, since the one that a secret was set with could give it away.
        return spelling_of(word, word_set).upper()

    return " ".join(_sentence(finding, show) for finding in findings)


def _sentence(finding: Finding, show: Show) -> str:
    if finding["code"] == "conflict":
        return conflict_in_words(Conflict(**finding["conflict"]), show)
    values = {}
    for name, value in finding.items():
        if name in {"word", "letter"}:
            values[name] = show(value)
        elif name in {"words", "letters"}:
            values[name] = listed(map(show, value))
        elif name in {"count", "having", "place"} and value is not None:
            values[name] = figure(value)
    return _message(finding) % values


def _message(finding: Finding) -> str:
    count = finding.get("count", 0)
    match finding:
        # The first step
        case {"code": "words_left", "tier": "everyday", "has_clues": False}:
            return ngettext(
                "It could be any of %(count)s everyday word.",
                "It could be any of %(count)s everyday words.",
                count,
            )
        case {"code": "words_left", "tier": "familiar", "has_clues": False}:
            return ngettext(
                "It could be any of %(count)s familiar word.",
                "It could be any of %(count)s familiar words.",
                count,
            )
        case {"code": "words_left", "tier": "everyday"}:
            return ngettext(
                "%(count)s everyday word fits your clues.",
                "%(count)s everyday words fit your clues.",
                count,
            )
        case {"code": "words_left", "tier": "familiar"}:
            return ngettext(
                "%(count)s familiar word fits your clues.",
                "%(count)s familiar words fit your clues.",
                count,
            )
        case {"code": "words_left"}:
            return ngettext(
                "%(count)s rare word fits your clues.",
                "%(count)s rare words fit your clues.",
                count,
            )
        case {"code": "rarer_words"}:
            return ngettext(
                "There is also %(count)s rarer word.",
                "There are also %(count)s rarer words.",
                count,
            )
        case {"code": "may_be_unlisted"}:
            return _("The secret may also be a word that is not on our list.")

        # The second
        case {"code": "try_letter", "place": None}:
            return _("Try a word with the letter %(letter)s.")
        case {"code": "try_letter"}:
            # Translators: as in "Try a word with H in position 1", which is at its start.
            return _("Try a word with %(letter)s in position %(place)s.")
        case {"code": "words_with_letter", "count": 1, "place": None}:
            return _("That one word has it.")
        case {"code": "words_with_letter", "count": 1}:
            return _("That one word has it there.")
        case {"code": "words_with_letter", "place": None} if finding["having"] == count:
            return _("Each of those words has it.")
        case {"code": "words_with_letter"} if finding["having"] == count:
            return _("Each of those words has it there.")
        case {"code": "words_with_letter", "place": None}:
            # Translators: "it" is a letter, and "those" are the words that the last hint counted.
            return ngettext(
                "It is in %(having)s of those %(count)s word.",
                "It is in %(having)s of those %(count)s words.",
                count,
            )
        case {"code": "words_with_letter"}:
            # Translators: "it" is a letter, and "there" is its position.
            return ngettext(
                "It is there in %(having)s of those %(count)s word.",
                "It is there in %(having)s of those %(count)s words.",
                count,
            )
        case {"code": "ignored_colours"}:
            return _("Your guesses %(words)s do not fit the colours of %(word)s.")
        case {"code": "ignored_score", "count": 0}:
            return _(
                "%(word)s scored 0, so none of its letters is in the word. "
                "Your guesses %(words)s use some of them."
            )
        case {"code": "ignored_score"}:
            return ngettext(
                "%(word)s scored %(count)s, so the word shares exactly %(count)s letter with it. "
                "Your guesses %(words)s do not. Try one that does.",
                "%(word)s scored %(count)s, so the word shares exactly %(count)s letters with it. "
                "Your guesses %(words)s do not. Try one that does.",
                count,
            )

        # The third
        case {"code": "try_word"}:
            return _("Try %(word)s.")
        case {"code": "has_letter", "place": None}:
            return _("It has the letter %(letter)s.")
        case {"code": "has_letter"}:
            return _("It has %(letter)s in position %(place)s.")
        case {"code": "fits_clues"}:
            return _("It fits all your clues.")
        case {"code": "heeds_colours"}:
            return _("It fits the colours of %(word)s, and fits your other clues too.")
        case {"code": "heeds_score", "count": 0}:
            return _("It shares no letter with %(word)s, and fits your other clues too.")
        case {"code": "heeds_score"}:
            return ngettext(
                "It shares exactly %(count)s letter with %(word)s, and fits your other clues too.",
                "It shares exactly %(count)s letters with %(word)s, and fits your other clues too.",
                count,
            )
        case {"code": "narrows"}:
            return _("Even a miss will narrow the search.")

        # When no word on the list fits
        case {"code": "no_word"}:
            return _("We have no word to offer that fits your clues. The secret may be a name.")
        case {"code": "proven"}:
            return _("Your clues prove %(letters)s.")
        case {"code": "try_new_letters"}:
            return _("Try a word with letters that you have not tested yet.")
        case {"code": "same_secret"}:
            return _("The secret is the same as in your last try. Go back to that game to see it.")
    raise ValueError(f"No wording for the hint {finding['code']!r}")
