"""What a language's `lists.toml` says about how lists and spreadsheets are written in it."""

import tomllib
from dataclasses import dataclass
from functools import cache

import regex

from solver.spelling import normalise
from solver.word_sets import Language, languages

TermSet = frozenset[str]

# Putting an endless pile of accents in order would be slow.
_TERM = regex.compile(r"[\p{L}\p{M}]{1,40}")


@dataclass(frozen=True)
class Terms:
    """Without case or accents."""

    # What the language is called, in any language.
    names: TermSet = frozenset()
    # With a capital, at the top, these are a heading even above other words with capitals.
    headings: frozenset[str] = frozenset()
    # Headings of a column of words, and of a column of hints.
    words: TermSet = frozenset()
    hints: TermSet = frozenset()
    # Other words that give a title away.
    titles: TermSet = frozenset()
    # What the last line of a message begins with.
    closings: TermSet = frozenset()
    # The "are" before the first word of a sentence's list.
    verbs: TermSet = frozenset()
    # The "and" before the last word of a sentence's list.
    joins: TermSet = frozenset()
    articles: TermSet = frozenset()
    # A word may swap its ending for another of the same set.
    endings: tuple[TermSet, ...] = ()
    # What a spreadsheet would take for true or false, and for part of a date.
    truths: TermSet = frozenset()
    months: TermSet = frozenset()


@cache
def terms_of(language: Language) -> Terms:
    path = language.folder / "lists.toml"
    lists = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    endings = tuple(map(_set_of, lists.pop("endings", [])))
    return Terms(**{name: _set_of(text) for name, text in lists.items()}, endings=endings)


@cache
def in_any_language(*kinds: str) -> TermSet:
    """A list of German words may well have English headings."""
    found = (getattr(terms_of(one), kind) for one in languages().values() for kind in kinds)
    return frozenset().union(*found)


def terms_in(text: str) -> set[str]:
    return set(map(normalise, _TERM.findall(text)))


def is_one_of(text: str, *kinds: str) -> bool:
    """Whether most of its words are terms of these kinds."""
    terms = terms_in(text)
    return 2 * len(terms & in_any_language(*kinds)) > len(terms)


def _set_of(text: str) -> TermSet:
    return frozenset(normalise(term.strip("-")) for term in text.split())
