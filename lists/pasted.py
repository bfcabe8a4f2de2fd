"""Reading a list as people paste it, from a document, a spreadsheet or a message."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from games.refusals import Refusal
from lists.words import Word, read_word
from solver.word_sets import Language

MOST_WORDS = 200
# In characters. It holds the most words, each with the longest hint, with room to spare.
LONGEST_TEXT = 30_000

_MARKER = re.compile(r"^\s*(?:\d+[.)]|[•*-])\s*")
_BEFORE_HINT = re.compile(r"\t| - |: ")


@dataclass(frozen=True)
class Skipped:
    text: str
    why: str


@dataclass(frozen=True)
class Reading:
    words: list[Word]
    skipped: list[Skipped]


def read_list(text: str, language: Language) -> Reading:
    """Refuses only a text that is too long. Whatever else cannot be used is named in `skipped`."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("too_large", f"That is too much text. Paste up to {MOST_WORDS} words.")
    words: dict[str, Word] = {}
    skipped = []
    for line in text.splitlines():
        first, *hint = _BEFORE_HINT.split(_MARKER.sub("", line), maxsplit=1)
        for typed in filter(str.strip, re.split("[,;]", first)):
            try:
                word = read_word(typed, "".join(hint), language)
            except Refusal as refusal:
                skipped.append(Skipped(typed.strip(), refusal.message))
                continue
            if word.word in words or len(words) < MOST_WORDS:
                words.setdefault(word.word, word)
            else:
                skipped.append(Skipped(typed.strip(), f"A list holds {MOST_WORDS} words."))
    return Reading(list(words.values()), skipped)


def as_text(words: Iterable[Word]) -> str:
    """For editing: `read_list` reads it back exactly."""
    return "\n".join(
        (one.spelling or one.word) + (f" - {one.hint}" if one.hint else "") for one in words
    )
