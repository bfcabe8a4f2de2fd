"""The lines of a pasted list that hold none of its words: titles, a heading and a closing note.

A line that may or may not be one is taken for one, since the preview then names it.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

import regex

from lists.pasted.entries import Entry, entries_in, entry_of
from lists.pasted.lines import HINT_MARK, Line
from lists.terms import in_any_language, is_one_of, terms_in
from lists.words import unwrapped

# Headings, and fields such as `Name: Ana`, are looked for in so many lines at the top.
_TOP = 5


def parted_from_labels(lines: list[Line]) -> Iterator[Line]:
    """`Animals: cat, dog, fish` is a title and three words, unless other lines have such hints."""
    parts = [
        ("" if line.delimiter == "\t" else _with_colon(line.text)).partition(":") for line in lines
    ]
    each = [_count_of_words(rest) if rest else -1 for _, _, rest in parts]
    counts = [count for count in each if count >= 0]
    are_groups = min(counts, default=0) > 1 and max(counts) > 2
    for line, (label, _, rest), count in zip(lines, parts, each, strict=True):
        is_named = rest and (_is_titled(label) or is_one_of(label, "words"))
        is_a_group = is_named or (are_groups and (len(counts) == 1 or not label.islower()))
        is_all = is_named and len(lines) == 1 and len(rest.split()) > 2 and not label.islower()
        if (is_all or (is_a_group and count > 1)) and not HINT_MARK.search(label):
            yield from (Line(f"{label}:"), Line(rest.strip(" *")))
        else:
            yield line


def heading_of(lines: list[Line]) -> int | None:
    """The line that names the columns."""
    found, is_double_spaced = None, all(line.has_gap_below for line in lines[:-1])
    for n, line in enumerate(lines[:_TOP]):
        if line.marker:
            break
        cells = _cells_of(line)
        is_top = line is not lines[-1] and all(
            _is_titled(above.text) or above.has_gap_below for above in lines[:n]
        )
        # Further down, `word` alone is as likely to be one of the words.
        is_plain = (
            line.delimiter
            and len(cells) > 1
            and all(is_one_of(cell, "words", "hints") for cell in cells)
            and not (line.text.islower() and any(_is_like(line, above) for above in lines[:n]))
        )
        is_one = is_plain or (is_top and _is_a_heading(line, lines[n + 1], is_double_spaced))
        if is_one and not line.text.endswith(":"):
            if len(cells) > 1:
                return n
            found = n
    return found


def names_columns(cells: list[str]) -> bool:
    """Whether half of these do, as in `Animal, Hint`, or all name a language."""
    named = sum(is_one_of(cell, "words", "hints") for cell in cells)
    languages = sum(is_one_of(cell, "names") for cell in cells)
    return named > 1 or 2 * named + languages >= max(2, len(cells))


def heads_words(cell: str) -> bool:
    """As `Words` and `Week 2` do."""
    return is_one_of(cell, "words") or (_is_titled(cell) and len(cell.split()) == 2)


def titles_in(lines: list[Line], heading: int | None) -> Iterator[int]:
    yield from range(heading or 0)
    yield from _written_as_titles(lines)
    yield from _above_marked_lines(lines)
    if heading is None and len(lines) > 1 and _stands_out(*lines):
        yield 0


def _written_as_titles(lines: list[Line]) -> Iterator[int]:
    """As `# Animals`, `Animals:`, `Name: Ana` and `Week 3 spellings` are."""
    # As in `cat: a pet` and `**cat**: a pet`.
    has_hints = [bool(regex.match(r"\W*+\w++[*_ ]*+: *+[^\s*]", line.text)) for line in lines]
    any_has_one = any(has_hints)
    for n, line in enumerate(lines):
        text = line.filled[0] if len(line.filled) == 1 else line.text
        ends_in_colon = regex.fullmatch(r"[^:]*+:[*_]*", text) and not entry_of(text).hint
        is_a_field = n < _TOP and has_hints[n] and is_one_of(text.partition(":")[0], "titles")
        if (
            regex.match("#+ ", text)
            or (ends_in_colon and not (any_has_one and unwrapped(text).islower()))
            or (is_a_field and not has_hints[-1] and not text.islower())
            or (len(lines) > 1 and not line.marker and _is_titled(text) and not _is_a_row(text))
        ):
            yield n


def _above_marked_lines(lines: list[Line]) -> Iterator[int]:
    """Plain lines just above a numbered or bulleted list, or between two parts of one."""
    runs = [list(run) for _, run in groupby(range(len(lines)), lambda n: bool(lines[n].marker))]
    for above, below in pairwise(runs):
        marker = lines[below[0]].marker
        # A list that starts from 2 or later has lost its first numbers in the copying.
        is_a_start = not regex.search(r"[2-9]|1\d", marker) if above[0] == 0 else len(below) > 1
        if marker and is_a_start and len(above) < 2 * len(below):
            yield from (n for n in above if not _has_a_hint(lines[n]))


def is_a_closing(line: Line, above: Line) -> bool:
    """As `Thanks, Mrs Smith` is."""
    found = regex.match(r"(\p{Lu}\p{L}++)(?:[,!]| \p{L})", line.text)
    is_apart = above.has_gap_below or not _is_like(line, above)
    return bool(found) and not line.marker and is_one_of(found[1], "closings") and is_apart


def _with_colon(text: str) -> str:
    """`The words are cat, dog and fish` has none, but its label ends at the verb."""
    found = regex.search(r"(?<=\p{L} )(\p{L}++)(?= \p{L}++,)", text)
    if not found or HINT_MARK.search(text) or not is_one_of(found[1], "verbs"):
        return text
    label, rest = text[: found.end()], text[found.end() :]
    return f"{label}:{rest}" if terms_in(label) & in_any_language("words") else text


def _is_a_heading(line: Line, below: Line, is_double_spaced: bool) -> bool:
    cells = _cells_of(line)
    is_bare = len(cells) in {1, 2} and all(map(str.isalpha, line.text.split("\t")))
    if is_bare and _loudness(cells[0]) and is_one_of(cells[0], "headings"):
        return True
    # `answer` or `answer - a reply` is one of the words, if it is written as the next one is.
    may_be_a_word = len(cells) in {1, 2} and unwrapped(cells[0]).isalpha()
    is_named = any(is_one_of(cell, "words", "hints", "names") for cell in cells[1:])
    is_apart = below.marker or (line.has_gap_below and not is_double_spaced)
    if may_be_a_word and not (is_named or is_apart or _is_louder(line, below)):
        return False
    if len(cells) < 2:
        return is_one_of(line.text, "words")
    is_over_columns = line.delimiter == "\t" and not cells[0].islower()
    if is_over_columns and (is_one_of(cells[0], "words") or all(map(heads_words, cells))):
        return True
    # `word - what you are reading` only begins like one.
    is_a_hint = line.text.islower() and " " in cells[-1] and not is_one_of(cells[-1], "hints")
    return names_columns(cells) and not (len(cells) == 2 and is_a_hint)


def _cells_of(line: Line) -> list[str]:
    entry = entry_of(line.text)
    return [*filter(terms_in, line.filled if line.delimiter else [entry.text, entry.hint])]


def _is_louder(line: Line, other: Line) -> bool:
    pairs = zip(_cells_of(line), _cells_of(other), strict=False)
    return any(_loudness(own) > _loudness(theirs) for own, theirs in pairs)


def _is_like(line: Line, other: Line) -> bool:
    """Whether the two are rows of words, written in the same way."""
    first_cells = line.filled[0], other.filled[0]
    are_rows = line.delimiter and line.delimiter == other.delimiter and len(other.filled) > 1
    are_words = all(unwrapped(cell).isalpha() for cell in first_cells)
    return bool(are_rows) and are_words and len({*map(_loudness, first_cells)}) == 1


def _loudness(cell: str) -> int:
    """Emphasis, a first capital and all capitals each add one."""
    return cell.startswith(("*", "_")) + unwrapped(cell)[:1].isupper() + cell.isupper()


def _is_titled(text: str) -> bool:
    """Whether its first part is several words, and has a number or a word that titles have."""
    start = regex.split(r"[\t,;:=(]| \p{Pd} ", text.strip(), maxsplit=1)[0].strip()
    if " " not in start or entry_of(start).hint:
        return False
    is_numbered = regex.search(r"\d", start) and not start.islower()
    return bool(is_numbered or terms_in(start) & in_any_language("titles", "words"))


def _has_a_hint(line: Line) -> bool:
    """As `apple - a fruit` has, and `Animals - Week 3` has not."""
    entry = Entry(*line.filled) if len(line.filled) == 2 else entry_of(line.text)
    return bool(entry.hint) and entry.text.isalpha() and entry.text.islower()


def _is_a_row(text: str) -> bool:
    """A row of words may hold one that titles have, as `day week month year` does."""
    words = text.split()
    return len(words) > 3 and all(map(str.isalpha, words)) and len({*map(str.islower, words)}) == 1


def _count_of_words(text: str) -> int:
    """None count, unless most of it is single words."""
    entries = entries_in(text)
    single = sum(" " not in unwrapped(entry.text) for entry in entries)
    return len(entries) if 2 * single > len(entries) else 0


def _stands_out(first: Line, *rest: Line) -> bool:
    """Whether a first line differs from the others in two ways, or is the only one in bold."""
    if first.marker or len(first.filled) > 1 or entry_of(first.filled[0]).hint:
        return False
    is_bold = [bool(regex.fullmatch(r"[*_].*[*_]", line.text)) for line in (first, *rest)]
    has_capital = not first.text.islower()
    are_small = all(line.filled[0][:1].islower() for line in rest)
    are_wider = all(len(line.filled) > 1 or entry_of(line.text).hint for line in rest)
    differences = (
        has_capital and are_small,
        first.text.isupper() and are_small,
        first.has_gap_below and not rest[0].has_gap_below,
        are_wider,
        has_capital and not first.delimiter and all(line.delimiter == "\t" for line in rest),
    )
    is_above_a_list = len(rest) > 2 or (are_wider and len(rest) + len(rest[0].filled) > 2)
    return (is_above_a_list and sum(differences) > 1) or (is_bold[0] and not any(is_bold[1:]))
