"""The languages on offer, which the operator chooses from all those that exist.

Nothing new starts in any other, but whatever was made in one still opens and can be finished.
"""

from django.conf import settings

from games.refusals import Refusal
from solver.word_sets import DEFAULT_LANGUAGE, Language, WordSet, languages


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
        name = languages()[language].english_name
        raise Refusal("not_available", f"There are no new games in {name} here.")


def label_of(word_set: WordSet) -> str:
    """How it differs from the site's own words."""
    return word_set.label_beside(own_language())


def labelled(title: str, word_set: WordSet) -> str:
    return f"{title} ({label})" if (label := label_of(word_set)) else title


def needs_naming(word_set: WordSet) -> bool:
    """To a newcomer, who may expect either the site's own words or the classic ones."""
    return bool(word_set.label or label_of(word_set))
