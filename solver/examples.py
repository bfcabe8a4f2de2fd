"""The words in which each language teaches the game, from its `examples.toml`.

All are everyday words of the default length, as the game spells them. What is said of them is the
same in every language, so tests hold each language's words to the comments here.
"""

import tomllib
from functools import cache

import msgspec

from solver.word_sets import WordSet, word_set


class Lesson(msgspec.Struct, frozen=True):
    """The guided game. No word repeats a letter, and stored games need the secret to stay."""

    secret: str
    # It scores 0.
    zero: str
    # The same with a new first or last letter. It scores 1.
    one: str
    # It has that letter at the other end, and scores 1.
    moved: str
    # A letter of `moved` that neither earlier guess has.
    why: str
    # The secret with two letters swapped. No other everyday word has these letters.
    anagram: str

    @property
    def proven(self) -> str:
        return next(letter for letter in self.one if letter not in self.zero)

    @property
    def swapped(self) -> list[str]:
        return [a for a, b in zip(self.anagram, self.secret, strict=True) if a != b]


class Clues(msgspec.Struct, frozen=True):
    """Guesses at a secret that has one letter twice."""

    secret: str
    # It scores 0.
    zero: str
    # It shares two letters: one in its place, and one elsewhere.
    two: str
    # It has the secret's double letter twice: once in its place, and once elsewhere.
    double: str
    # It has one copy too many of one of the secret's letters.
    surplus: str

    @property
    def shared(self) -> list[str]:
        return [letter for letter in self.two if letter in self.secret]

    @property
    def doubled(self) -> str:
        return max(self.secret, key=self.secret.count)

    @property
    def extra(self) -> str:
        return next(c for c in self.surplus if self.surplus.count(c) > self.secret.count(c) > 0)


class Order(msgspec.Struct, frozen=True):
    """Two words with the same letters. They are not the lesson's, which they would give away."""

    secret: str
    anagram: str


class Proof(msgspec.Struct, frozen=True):
    """Two guesses that prove three letters."""

    secret: str
    # It scores 0.
    zero: str
    # It scores 3, and its other two letters are in `zero`.
    three: str

    @property
    def ruled_out(self) -> str:
        return "".join(letter for letter in self.three if letter in self.zero)

    @property
    def proven(self) -> str:
        return "".join(letter for letter in self.three if letter not in self.zero)


class Examples(msgspec.Struct, frozen=True):
    language: str
    lesson: Lesson
    clues: Clues
    order: Order
    proof: Proof

    @property
    def word_set(self) -> WordSet:
        return word_set(self.language)


@cache
def examples_in(language: str) -> Examples:
    text = (word_set(language).language.folder / "examples.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text) | {"language": language}, Examples)
