"""The languages on offer, which the operator chooses from all those that exist.

Nothing new starts in any other, but whatever was made in one still opens and can be finished.
"""

from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from common.wording import in_words, language_name
from games.refusals import Refusal
from solver.word_sets import DEFAULT_LANGUAGE, DEFAULT_LENGTH, Language, WordSet, languages


def offered_languages() -> dict[str, Language]:
    """By code, in the operator's order."""
    return {code: languages()[code] for code in settings.WORD_LANGUAGES}


def is_offered(language: str) -> bool:
    return language in settings.WORD_LANGUAGES


def own_language() -> str:
    """The site's own, which a player has until they choose another."""
    return settings.WORD_LANGUAGES[0]


def assumed_language() -> str:
    """For a program or a dated address that names none. Both are promised the classic game."""
    return DEFAULT_LANGUAGE if is_offered(DEFAULT_LANGUAGE) else own_language()


def require_offered(language: str) -> None:
    """For the language of something that exists, from which something new would start."""
    if not is_offered(language):
        message = _("There are no new games in %(language)s here.")
        raise Refusal("not_available", message % {"language": language_name(language)})


def label_of(word_set: WordSet, usual_language: str = "") -> str:
    """How it differs from the site's own words, as in "Spanish, four letters"."""
    parts = []
    if word_set.language.code != (usual_language or own_language()):
        parts.append(language_name(word_set.language.code))
    if word_set.length != DEFAULT_LENGTH:
        parts.append(_letters(word_set.length))
    return ", ".join(parts)


def label_beside_classic(word_set: WordSet) -> str:
    """For what leaves the site, where its own language is not known."""
    return label_of(word_set, DEFAULT_LANGUAGE)


def full_label(word_set: WordSet) -> str:
    """As in "English, five letters"."""
    return capfirst(f"{language_name(word_set.language.code)}, {_letters(word_set.length)}")


def labelled(title: str, word_set: WordSet) -> str:
    return f"{title} ({label})" if (label := label_of(word_set)) else title


def needs_naming(word_set: WordSet) -> bool:
    """To a newcomer, who may expect the site's own words, the classic ones or the page's."""
    return bool(label_beside_classic(word_set) or label_of(word_set)) or is_foreign(word_set)


def is_foreign(word_set: WordSet) -> bool:
    """To the reader. An English page says nothing of them, since any browser may be given it."""
    return get_language() not in {settings.LANGUAGE_CODE, word_set.language.code}


def _letters(length: int) -> str:
    text = ngettext("%(length)s letter", "%(length)s letters", length)
    return text % {"length": in_words(length)}
