"""A word that somebody sets, with its hint, and the title of a list or a quiz.

Every way in comes through here, so the same text is accepted, and screened, everywhere.
"""

import unicodedata
from dataclasses import dataclass

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import names
from accounts.profanity import hides_offensive_word, offensive_spans
from common.wording import language_name
from games.refusals import Refusal
from lists.terms import terms_of
from solver.spelling import normalise
from solver.word_sets import LENGTHS, Language

LONGEST_HINT = 100
LONGEST_TITLE = 60
BLANK = "____"
# Shorter words turn up by chance inside others, as CAT does in "educated".
_PLAIN_INSIDE_ANOTHER = 5
_SHORTEST_STEM = 3

_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Quotes, emphasis and a sentence's punctuation.
_WRAPPING = rf"[\s\p{{Quotation_Mark}}{names.APOSTROPHES}*_~.,;:!?¡¿…]*+"
# `(?r)` matches backwards, from the end.
_OPENING, _CLOSING = regex.compile(_WRAPPING), regex.compile(f"(?r){_WRAPPING}")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}]*")


@dataclass(frozen=True)
class Word:
    # In the language's alphabet.
    word: str
    hint: str = ""
    # As its setter wrote it, where that has marks that the alphabet drops.
    spelling: str = ""

    @property
    def written(self) -> str:
        return self.spelling or self.word


def read_word(typed: str, hint: str, language: Language) -> Word:
    """A refusal gives the reason, and never quotes the word."""
    bare = unwrapped(_UNSEEN.sub("", names.tidy(typed)))
    if why := _fault_in(bare, language, is_cut_short=len(typed) > names.LONGEST_TYPED):
        raise Refusal("bad_request", why)
    written = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKC", bare).lower())
    word, shown = language.fold(written), names.tidy(hint)
    if len(shown) > LONGEST_HINT or len(hint) > names.LONGEST_TYPED:
        message = ngettext(
            "Its hint is too long. Keep it to %(count)s character.",
            "Its hint is too long. Keep it to %(count)s characters.",
            LONGEST_HINT,
        )
        raise Refusal("bad_request", message % {"count": LONGEST_HINT})
    if offensive_spans(written, language.code) or hides_offensive_word(written, language):
        raise Refusal("bad_request", _("That word is not allowed here."))
    shown = _with_word_blanked(word, shown, language)
    if shown and offensive_spans(shown, language.code):
        raise Refusal("bad_request", _("Its hint has a word that is not allowed here."))
    return Word(word, shown, "" if written == word else written)


def read_title(typed: str) -> str:
    """It may be empty."""
    try:
        return names.read(typed, LONGEST_TITLE, "title") if names.tidy(typed) else ""
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0]) from None


def unwrapped(text: str) -> str:
    return text[_OPENING.match(text).end() : _CLOSING.match(text).start()]


def _fault_in(bare: str, language: Language, *, is_cut_short: bool) -> str:
    if " " in bare:
        return _("It is more than one word.")
    if not set(bare).isdisjoint(names.APOSTROPHES):
        return _("It has an apostrophe, and tiles hold only letters.")
    if regex.search(r"\p{Pd}", bare):
        return _("It has a hyphen, and tiles hold only letters.")
    if regex.search(r"[^\p{L}\p{M}]", bare):
        return _("It has a digit or a symbol, and tiles hold only letters.")
    word = language.fold(bare)
    if lacking := next((c for c in bare if set(language.fold(c)) - set(language.letters)), ""):
        values = {"letter": lacking, "language": language_name(language.code)}
        return _("There is no letter “%(letter)s” in %(language)s.") % values
    if is_cut_short or len(word) not in LENGTHS:
        is_short = len(word) < LENGTHS[0] and not is_cut_short
        # Translators: "it" is a word that someone has typed, here and in the reasons above.
        fault = _("It is too short.") if is_short else _("It is too long.")
        rule = ngettext(
            "Words have %(shortest)s to %(count)s letter.",
            "Words have %(shortest)s to %(count)s letters.",
            LENGTHS[-1],
        ) % {"shortest": LENGTHS[0], "count": LENGTHS[-1]}
        return f"{fault} {rule}"
    return ""


def _with_word_blanked(word: str, hint: str, language: Language) -> str:
    """An example sentence would give its word away. A blank never makes the hint longer."""
    plain = normalise(word)
    forms = _forms_of(plain, language) if hint else set()

    def blanked(found: regex.Match[str]) -> str:
        other = normalise(found[0])
        tells = other in forms or (len(plain) >= _PLAIN_INSIDE_ANOTHER and plain in other)
        return BLANK[: len(found[0])] if tells else str(found[0])

    hint = _WORD.sub(blanked, hint)
    return hint if hint.strip("_") else ""


def _forms_of(word: str, language: Language) -> set[str]:
    forms = {word}
    for endings in terms_of(language).endings:
        stems = {word.removesuffix(ending) for ending in endings if word.endswith(ending)}
        forms |= {stem + end for stem in stems if len(stem) >= _SHORTEST_STEM for end in endings}
        if "" in endings:  # As in "running".
            forms |= {word + word[-1] + ending for ending in endings if len(ending) > 1}
    return forms
