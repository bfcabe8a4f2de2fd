"""Characters that pass for others, from Unicode's confusables data (UTS 39)."""

import unicodedata
from functools import cache

import regex


def shape_of(text: str) -> str:
    """The same for texts that look the same. Unicode calls it the skeleton."""
    return _replaced(text, _prototypes())


def in_latin(text: str) -> str:
    """Like the shape, but ASCII stays as it is, so that it can be read as words."""
    return _replaced(text, _foreign_prototypes())


def is_disguised(word: str) -> bool:
    """Whether it reads as plain Latin, though only some of its letters are."""
    is_mixed = regex.search(r"\p{Latin}", word) and regex.search(r"(?V1)[\p{L}--\p{Latin}]", word)
    return bool(is_mixed) and in_latin(word).isascii()


def _replaced(text: str, table: dict[int, str]) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(table))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, and puts marks around right-to-left characters."""
    # Loading it is slow, and most commands never compare a name.
    from confusable_homoglyphs.confusables import confusables_data as alike

    def rank(entry: str) -> tuple[int, int, bool, str]:
        """A prototype has the most partners. In a lone pair, either will do for comparing."""
        return len(alike[entry]), len(_unmarked(entry)), entry.isascii(), entry

    table = {}
    for character, others in alike.items():
        prototype = max(character, others[0]["c"], key=rank)
        if prototype != character and len(_unmarked(character)) == 1:
            table[ord(_unmarked(character))] = _unmarked(prototype)
    return table


@cache
def _foreign_prototypes() -> dict[int, str]:
    return {point: to for point, to in _prototypes().items() if not chr(point).isascii()}


def _unmarked(entry: str) -> str:
    return entry.strip("\u200e")
