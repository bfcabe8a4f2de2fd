"""The filter's lists, read apart from the filter."""

import tomllib

from solver.word_sets import languages


def words_in(code, name):
    text = (languages()[code].folder / "offensive.toml").read_text("utf-8")
    entries = tomllib.loads(text).get(name, "").split()
    return {entry.replace("+", ending) for entry in entries for ending in ("", "s")}


def listed_in(code):
    return words_in(code, "slurs") | words_in(code, "profanity")


def as_typed(*codes):
    """The listed words of these languages, each in its game's alphabet."""
    return {languages()[code].fold(word) for code in codes for word in listed_in(code)}


def ordinary_words():
    return {word for code in languages() for word in words_in(code, "ordinary")}
