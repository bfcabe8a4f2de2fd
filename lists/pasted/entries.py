"""The words and hints in one line or cell, as in `cat, dog and fish` or `cat (a pet)`."""

from dataclasses import dataclass

import regex
from django.utils.translation import gettext as _

from lists.pasted.lines import HINT_MARK
from lists.terms import in_any_language, terms_of
from lists.words import unwrapped
from solver.spelling import normalise
from solver.word_sets import Language

SEPARATORS = "\t,;•·|/"
# Each piece has the separator that ends it. Brackets keep theirs.
_PIECE = regex.compile(rf"((?:\([^()]*+\)|\[[^\[\]]*+\]|[^{SEPARATORS}])*+)([{SEPARATORS}]|$)")
# `cat (a pet) etc` as the word, the brackets, their inside and the rest. `cat(s)` is no match.
_BRACKETED = regex.compile(r"([^(\[]++)((?:(?<= )|(?=.[^)\]]{3}))[(\[]([^()\[\]]*+)[)\]])(.*)")
_IN_BRACKETS = regex.compile(r"\([^()]*+\)")
# As in `*pet*` and `**a pet**`, but not `2*3*4`.
_EMPHASIS = regex.compile(r"(?<![\w*])(\*{1,3})(\w[^*]*+(?<! ))\1(?![\w*])")
# As in `cat, dog and fish. Good luck!`
_NEXT_SENTENCE = regex.compile(r"(?<=\p{L}{3}[.!]) (?=\p{Lu}[^()]*+$)")
# How `as_text` writes a hint that would otherwise be taken apart.
_QUOTED_HINT = regex.compile(r'(\w+) - "(.*)"')


@dataclass(frozen=True)
class Entry:
    text: str
    hint: str = ""
    # Why it is left out, if its place in the list has settled that.
    why: str = ""


def entries_in(text: str) -> list[Entry]:
    if quoted := _QUOTED_HINT.fullmatch(text):
        return [Entry(quoted[1], quoted[2])]
    dashed = regex.split(r" \p{Pd} ", text)
    if len(dashed) > 2 and all(unwrapped(piece).isalpha() for piece in dashed):
        return [Entry(piece) for piece in dashed]
    pieces: list[str] = []
    open_mark = before = ""
    for piece, separator in _PIECE.findall(text):
        word, mark, _hint = _word_mark_and_hint(piece)
        # A hint runs on to the next word that has a hint of its own, marked in the same way.
        if open_mark and not (mark == open_mark and unwrapped(word).isalpha()):
            pieces[-1] += before + piece
        elif piece.strip():
            pieces.append(piece)
            open_mark = mark
        before = separator
    notes = []
    if len(pieces) > 1 and not open_mark:
        last, *after = _NEXT_SENTENCE.split(pieces.pop().strip(), maxsplit=1)
        pieces += _parted_at_and(last)
        notes = [Entry(note, why=_("It looks like the end of a message.")) for note in after]
    return [*map(entry_of, pieces), *notes]


def entry_of(piece: str) -> Entry:
    word, _mark, hint = _word_mark_and_hint(piece)
    if found := _BRACKETED.fullmatch(word):
        rest = f"{found[4] if unwrapped(found[4]) else ''} {hint}".strip()
        word, hint = found[1], f"{found[2]} {rest}" if rest else found[3]
    return Entry(word.strip(), without_emphasis(hint.strip()))


def without_emphasis(hint: str) -> str:
    """Markdown's, which comes along when a list is copied from a chat."""
    return str(_EMPHASIS.sub(r"\2", hint))


def parted_from_article(text: str, language: Language) -> tuple[str, str]:
    """The article, if it has one, and the rest."""
    # Two words, as in `der Hund` and `l'eau`.
    found = regex.fullmatch(r"(\p{L}++['\u2019]?) ?([\p{L}\p{M}]{2,}+)", unwrapped(text))
    return (found[1], found[2]) if found and is_an_article(found[1], language) else ("", text)


def is_an_article(text: str, language: Language) -> bool:
    return normalise(text).replace("\u2019", "'") in terms_of(language).articles


def _word_mark_and_hint(piece: str) -> tuple[str, str, str]:
    """At the first mark outside brackets."""
    mark = HINT_MARK.search(_IN_BRACKETS.sub(lambda found: "x" * len(found[0]), piece))
    if not mark or not piece[: mark.start()].strip():
        return piece, "", ""
    word, hint = piece[: mark.start()], piece[mark.end() :]
    if mark[0] == ":" and word.lstrip().startswith("*") and word.rstrip()[-1] != "*":
        hint = hint.lstrip("*")  # As in **cat:** a pet.
    return word, mark[0], hint


def _parted_at_and(last: str) -> list[str]:
    # Brackets stay whole, so the `and` in `cat (black and white)` parts nothing.
    words = regex.findall(r"(?:\([^()]*+\)|\S)++", last)
    for place, word in enumerate(words[:-1]):
        if place <= 2 and (word == "&" or word.lower() in in_any_language("joins")):
            return [" ".join(side) for side in (words[:place], words[place + 1 :]) if side]
    return [last]
