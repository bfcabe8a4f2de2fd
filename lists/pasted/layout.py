"""How a pasted list is laid out: as a table of words and hints, or as words one after another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from lists.pasted import titles
from lists.pasted.entries import (
    Entry,
    entries_in,
    entry_of,
    is_an_article,
    parted_from_article,
    without_emphasis,
)
from lists.pasted.lines import HINT_MARK, Line
from lists.terms import is_one_of, terms_in, terms_of
from lists.words import unwrapped
from solver.word_sets import LENGTHS, Language


@dataclass(frozen=True)
class _Columns:
    word: int
    hint: int


def entries_of(lines: list[Line], language: Language) -> Iterator[Entry]:
    lines = list(titles.parted_from_labels(_with_hints_from_below(lines)))
    heading = titles.heading_of(lines)
    # Translators: "it" is a line of a pasted list, which is left out.
    aside = dict.fromkeys(titles.titles_in(lines, heading), _("It looks like a title."))
    if heading is not None:  # It comes again on each page of a long table.
        same = (n for n, line in enumerate(lines) if line.text == lines[heading].text)
        headings = (n for n in same if n == heading or len(lines[n].filled) > 1)
        aside |= dict.fromkeys(headings, _("It looks like a heading."))
    if len(lines) > 1 and titles.is_a_closing(lines[-1], lines[-2]):
        aside[len(lines) - 1] = _("It looks like the end of a message.")
    body = [line for n, line in enumerate(lines) if n not in aside]
    columns = _columns_of(body, None if heading is None else lines[heading], language)
    is_spaced = _is_parted_by_spaces(body)
    for n, line in enumerate(lines):
        if n in aside:
            yield Entry(line.text, why=aside[n])
        elif columns and line.delimiter:
            yield from _entries_in_row(line, columns)
        elif is_spaced and (line is body[-1] or len(line.text.split()) > 2):
            yield from map(Entry, line.text.split())
        else:
            for cell in line.filled if line.delimiter == "\t" else [line.text]:
                yield from entries_in(cell)


def _with_hints_from_below(lines: list[Line]) -> list[Line]:
    """Where every numbered word has one plain line under it, that line is its hint."""
    first = next((n for n, line in enumerate(lines) if line.marker), len(lines))
    words, hints = lines[first::2], lines[first + 1 :: 2]
    are_words = all(line.marker and unwrapped(line.text).isalpha() for line in words)
    if not are_words or not 1 < len(words) == len(hints) or any(line.marker for line in hints):
        return lines
    pairs = zip(words, hints, strict=True)
    return lines[:first] + [replace(one, text=f"{one.text}\t{hint.text}") for one, hint in pairs]


def _columns_of(body: list[Line], heading: Line | None, language: Language) -> _Columns | None:
    """None if every cell is a word, as in a grid or a sentence."""
    rows = [line for line in body if line.delimiter]
    used: dict[int, list[str]] = defaultdict(list)
    for n, cell in sorted((n, c) for row in rows for n, c in enumerate(row.cells) if c):
        used[n].append(cell)
    if heading and len(heading.filled) > 1:
        return _columns_under(heading.cells, [*used], language)
    if (width := max((len(row.filled) for row in rows), default=0)) < 2:
        return None
    first, second, *others = used
    is_long, is_tabbed = len(rows) > 1, rows[0].delimiter == "\t"
    if is_long and all(is_an_article(cell, language) for cell in used[first]):
        return _Columns(second, others[0] if others else first)
    if others and all(map(HINT_MARK.fullmatch, used[second])):
        return _Columns(first, others[0])
    if all(entry_of(cell).hint for cell in used[first] + used[second]):
        return None
    # In a sentence a comma has a space after it, and in a spreadsheet's text it has none.
    is_a_sentence = any(row.delimiter == "," and ", " in row.text.split('"')[0] for row in rows)
    is_a_table = (
        (width == 2 and (is_tabbed or (is_long and not is_a_sentence)))
        or (is_tabbed and not is_long and len(used[second][0].split()) > 2)
        or any(_are_no_words(used[n], language) for n in (second, *others))
    )
    return _Columns(first, second) if is_a_table else None


def _are_no_words(column: list[str], language: Language) -> bool:
    """Whether it is mostly phrases, all articles, or repeats itself."""
    # In the last column of `cat, dog and fish` there are two words, and no phrase.
    last = [unwrapped(entries_in(f"x, {cell}")[-1].text) for cell in column]
    phrases = sum(" " in parted_from_article(cell, language)[1] for cell in last)
    are_articles = all(is_an_article(cell, language) for cell in last)
    repeats = 2 * len(set(column)) <= len(column)
    return len(column) > 1 and (2 * phrases > len(column) or are_articles or repeats)


def _columns_under(headings: list[str], used: list[int], language: Language) -> _Columns | None:
    of_words = [n for n, cell in enumerate(headings) if titles.heads_words(cell)]
    of_hints = [n for n, cell in enumerate(headings) if is_one_of(cell, "hints")]
    if len(of_words) > 1 and not of_hints:
        return None
    of_languages = [n for n, cell in enumerate(headings) if is_one_of(cell, "names")]
    of_own = [n for n in of_languages if terms_in(headings[n]) & terms_of(language).names]
    word = [*of_words, *of_own, *(n for n in used if n not in of_hints), 0][0]
    hints = [*of_hints, *of_languages, *(n for n in used if n > word), word + 1]
    return _Columns(word, next(n for n in hints if n != word))


def _entries_in_row(line: Line, columns: _Columns) -> Iterator[Entry]:
    cells = dict(enumerate(line.cells))
    word, hint = cells.pop(columns.word, ""), cells.pop(columns.hint, "")
    rest = [cell for cell in cells.values() if cell and not HINT_MARK.fullmatch(cell)]
    if not word and len(line.filled) > 1:  # It is indented.
        word, hint, *rest = line.filled
    if rest and line.delimiter != "\t" and f"{hint}{line.delimiter} {rest[0]}" in line.text:
        hint, rest = f"{line.delimiter} ".join([hint, *rest]), []
    for entry in entries_in(word):
        yield Entry(entry.text, f"{entry.hint} {without_emphasis(hint)}".strip())
    if hint and not word:
        yield Entry(hint, why=_("It is a hint with no word beside it."))
    if rest:
        yield Entry(", ".join(rest), why=_("It is in an extra column."))


def _is_parted_by_spaces(body: list[Line]) -> bool:
    """`cat dog fish` is three words, but among single words `fish and chips` is a phrase."""
    if any(
        one.marker or one.delimiter or entries_in(one.text) != [Entry(one.text)] for one in body
    ):
        return False
    rows = [line.text.split() for line in body]
    full = [row for row in rows if len(row) > 2]
    has_prose = len(rows) > 1 and any(len(word) < LENGTHS[0] for row in full for word in row)
    has_title = len(rows) > 1 and len(rows[0]) == 2
    runs_over = len(rows) > 1 and len(rows[-1]) < 3 < len(rows[-2])
    return not has_prose and 2 * len(full) > len(rows) - has_title - runs_over
