"""What a game is played in: a language, and a length of word.

A language is a folder in `data`, with a folder of words inside it for each length.
"""

import tomllib
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from solver.spelling import normalise

DATA_DIR = Path(__file__).parent / "data"
LENGTHS = range(3, 9)
DEFAULT_LANGUAGE, DEFAULT_LENGTH = "en", 5


@dataclass(frozen=True)
class Credit:
    """A source, for the credits page. It holds only proper names, which suit any language."""

    what: Literal["words", "more words", "definitions", "words and definitions"]
    name: str
    url: str
    # With none, the copyright is its contributors'.
    authors: tuple[str, ...] = ()
    # Whether they share it with the authors.
    contributors: bool = False
    # Empty for a permissive one of its own.
    licence: str = ""
    licence_url: str = ""


@dataclass(frozen=True)
class Language:
    """As its `language.toml` has it."""

    code: str
    # As its speakers write it.
    name: str
    english_name: str
    # In lower case, and in order.
    letters: str
    # The rows of its usual keyboard, each from the left.
    keys: tuple[str, ...]
    # The credit that is shown beside its definitions, if it has any.
    definitions: str = ""
    credits: tuple[Credit, ...] = field(default=(), compare=False)

    @property
    def folder(self) -> Path:
        return DATA_DIR / self.code

    def fold(self, text: str) -> str:
        """Read a word as people type or paste it. A mark is dropped unless it makes a letter."""
        if text.isascii():
            return normalise(text)
        composed = unicodedata.normalize("NFKC", text).lower()
        return "".join(c if c in self.letters else normalise(c) for c in composed)


@dataclass(frozen=True)
class WordSet:
    language: Language
    length: int

    def __str__(self) -> str:
        return f"{self.language.code}-{self.length}"

    @property
    def alphabet(self) -> str:
        return self.language.letters

    @property
    def folder(self) -> Path:
        return self.language.folder / str(self.length)

    def can_spell(self, word: str) -> bool:
        return len(word) == self.length and set(word).issubset(self.alphabet)


@cache
def languages() -> dict[str, Language]:
    """By code. The default is first, and the rest are in the order of their names."""
    found = [
        msgspec.convert(
            tomllib.loads(path.read_text("utf-8")) | {"code": path.parent.name}, Language
        )
        for path in DATA_DIR.glob("*/language.toml")
    ]
    found.sort(key=lambda language: (language.code != DEFAULT_LANGUAGE, language.name))
    return {language.code: language for language in found}


@cache
def word_set(language: str = DEFAULT_LANGUAGE, length: int = DEFAULT_LENGTH) -> WordSet:
    return WordSet(languages()[language], length)


def every_word_set() -> list[WordSet]:
    return [word_set(language, length) for language in languages() for length in LENGTHS]


CLASSIC = word_set()
