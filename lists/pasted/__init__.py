"""Reading a list as people paste it, from a document, a spreadsheet or a message.

`lines` parts the text into lines and cells, `titles` sets aside the lines that hold no words,
`layout` finds the columns, and `entries` the words and hints in a line. Each of those is then read
as any set word is.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from itertools import islice
from typing import TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import tidy
from games.refusals import Refusal
from lists.pasted.entries import SEPARATORS, Entry, entries_in, parted_from_article
from lists.pasted.layout import entries_of
from lists.pasted.lines import lines_of
from lists.pasted.titles import names_columns
from lists.words import Word, read_word
from solver.word_sets import Language

MOST_WORDS = 200
# In characters. It holds the most words, each with the longest hint, with room to spare.
LONGEST_TEXT = 30_000
# Lines, cells in a line, or words. More are not worth reading, or naming one by one.
_MOST_PARTS = 1000
_LONGEST_QUOTED = 120

T = TypeVar("T")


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
    words: dict[str, Word] = {}
    skipped = []
    for entry in _entries(text, language):
        article, typed = parted_from_article(entry.text, language)
        why = entry.why
        try:
            if not why:
                _add(read_word(typed, entry.hint, language), words)
        except Refusal as refusal:
            why = refusal.message
        if why:
            skipped.append(Skipped(_quoted(entry.text), why))
        elif article:
            # Translators: "it" is an article, such as "the", in a pasted list.
            skipped.append(Skipped(article.lower(), _("Only the word after it is played.")))
    return Reading(list(words.values()), list(dict.fromkeys(skipped)))


def as_text(words: Iterable[Word]) -> str:
    """For editing: `read_list` reads it back exactly."""
    lines: list[str] = []
    for one in words:
        entry = Entry(one.written, one.hint)
        line = f"{entry.text} - {entry.hint}" if entry.hint else entry.text
        if entries_in(line) != [entry]:
            line = f'{entry.text} - "{entry.hint}"'
        is_like_a_heading = not lines and names_columns([*filter(None, astuple(entry))])
        lines.append(f"• {line}" if is_like_a_heading else line)
    return "\n".join(lines)


def _entries(text: str, language: Language) -> list[Entry]:
    if len(text) > LONGEST_TEXT:
        raise _too_much()
    for row in _within_limit(row for row in text.splitlines() if row.strip(" \t,;")):
        _within_limit(character for character in row if character in SEPARATORS)
    return _within_limit(entries_of(_within_limit(lines_of(text)), language))


def _within_limit(parts: Iterable[T]) -> list[T]:
    """Refuses too many, without reading the rest."""
    first = list(islice(parts, _MOST_PARTS + 1))
    if len(first) > _MOST_PARTS:
        raise _too_much()
    return first


def _too_much() -> Refusal:
    message = ngettext(
        "That is too much to read. Paste up to %(count)s word.",
        "That is too much to read. Paste up to %(count)s words.",
        MOST_WORDS,
    )
    return Refusal("too_large", message % {"count": MOST_WORDS})


def _add(new: Word, words: dict[str, Word]) -> None:
    """A word that is given again counts once. That is worth saying only if something is lost."""
    if new.word not in words and len(words) == MOST_WORDS:
        message = ngettext(
            "The list is full. It holds %(count)s word.",
            "The list is full. It holds %(count)s words.",
            MOST_WORDS,
        )
        raise Refusal("full", message % {"count": MOST_WORDS})
    old = words.setdefault(new.word, new)
    if old.spelling != new.spelling:
        raise Refusal("bad_request", _("Without its accents, it is already in the list."))
    if old.hint and new.hint and old.hint != new.hint:
        raise Refusal("bad_request", _("It is already in the list, with another hint."))
    words[new.word] = replace(old, hint=old.hint or new.hint)


def _quoted(text: str) -> str:
    text = tidy(text)
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}…"
