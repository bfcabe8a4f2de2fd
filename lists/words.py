"""A word that somebody sets, with its hint, and the title of a list or a quiz.

Every way in comes through here, so the same text is accepted, and screened, everywhere.
"""

import unicodedata
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from accounts import names
from accounts.profanity import offensive_spans
from games.refusals import Refusal
from solver.word_sets import LENGTHS, Language

LONGEST_HINT = 100
LONGEST_TITLE = 60


@dataclass(frozen=True)
class Word:
    # In the language's alphabet.
    word: str
    hint: str = ""
    # As its setter wrote it, where that has marks that the alphabet drops.
    spelling: str = ""


def read_word(typed: str, hint: str, language: Language) -> Word:
    """A refusal gives the reason, and never quotes the word."""
    written = unicodedata.normalize("NFC", names.tidy(typed)).lower()
    word, hint = language.fold(written), names.tidy(hint)
    if " " in written:
        raise Refusal("bad_request", "It is more than one word.")
    if set(word) - set(language.letters):
        raise Refusal("bad_request", f"It must have only {language.english_name} letters.")
    if len(word) not in LENGTHS:
        raise Refusal("bad_request", f"It must have {LENGTHS[0]} to {LENGTHS[-1]} letters.")
    if len(hint) > LONGEST_HINT:
        raise Refusal("bad_request", f"Its hint may have {LONGEST_HINT} characters at most.")
    if offensive_spans(f"{written}\n{hint}", language.code):
        raise Refusal("bad_request", "That word is not allowed here.")
    return Word(word, hint, "" if written == word else written)


def read_title(typed: str) -> str:
    """It may be empty."""
    try:
        return names.read(typed, LONGEST_TITLE, "title") if names.tidy(typed) else ""
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0]) from None
