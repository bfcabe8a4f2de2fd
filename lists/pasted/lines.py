"""The lines of a pasted text, without their numbers and bullets, and the cells in each."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import regex

# What stands between a word and its hint. A hyphen needs a space, or it is part of the word.
# As in `cat: a pet`, `cat -> a pet`, `cat - a pet`, `cat... a pet` and `cat 🐱`.
HINT_MARK = regex.compile(
    r"[-=]{1,2}>|[:=\u2012-\u2015\u2212→⇒➔➡]|(?<= )\p{Pd}{1,3}|\p{Pd}{1,3}(?= |$)|--"
    r"|(?:\.{3,}+|…++)(?= ?\w)|(?<=\w) (?=\p{Emoji_Presentation}\W*+$)"
)

# Emoji need the joiners and the tags.
_UNSEEN = regex.compile(r"(?V1)[[\p{Cc}\p{Cf}\p{Cs}]--[\s\u180e\u200c\u200d\U000e0020-\U000e007f]]")
# A spreadsheet quotes a cell that has a line break. With no cell beside it, it is a list.
_QUOTED = r'"(?:[^"\t]|""){0,1000}+"'
_QUOTED_CELL = regex.compile(rf"(?m)(?<=[\t,;]){_QUOTED}(?=[\t,;\r]|$)|^{_QUOTED}(?=[\t,;])")
# A chat app puts the time and the sender before each message that is copied.
# As in `[12/03/2026, 18:05] Ana: ` and `3/12/26, 6:05 PM - Ana: `.
_SENT_BY = regex.compile(r"^\[?(?=[^\]]{0,14}\d:\d\d)\d[\d/.,: ]{8,22}(?i:[ap]m)?(?:\]| -) [^:]+: ")
# As in `1.`, `(2)`, `#3:` and `4 -`.
_NUMBER = r"[(\[#]?\d{1,3}(?:\.\d)?(?:[.)\]:º°\ufe0f\u20e3]++-?| ?\p{Pd})"
# Any empty cells, then up to eight numbers or bullets. Its lines match, in turn: `1.`; a bare `12`,
# `①` or a spreadsheet's tick box; `a)`, `iv.` or `[x]`; a symbol; a `*` that is not emphasis.
_MARKER = regex.compile(
    rf"""(?V1x)^(?P<cells>(?:[ \t,;]|"")*+)(?P<marker>(?:(?:
        (?:{_NUMBER.replace(" ", "[ ]").replace("#", "[#]")})(?!\d)
        | [#]?\d{{1,4}}(?:\.\d+)?(?=[ \t,;]) | "\d{{1,4}}" | \p{{No}} | o(?=\t)
        | \(?(?:\p{{L}}|(?i:[ivx]{{2,5}}))(?:\)|\.(?=\s)) | \[[ xX]?\]
        | [[\p{{So}}\p{{Sk}}\p{{Sm}}\p{{Co}}\p{{Pd}}•‣\u2043·§\ufe0f\u200d]--[<№~`\u00b4]]
        | \*(?=\s|[^*]*+$)
    )[ ]*+){{1,8}})"""
)
# The place before `2.` in `1. cat 2. dog`.
_NEXT_NUMBER = regex.compile(
    rf"(?<=[\s,;])(?={_NUMBER}\s*+(?:\w++ )?\p{{L}}++ *+(?:$|[\t,;(\d]|\.$|{HINT_MARK.pattern}))"
)
# A spreadsheet's checkbox. It writes the words "true" and "false" so too, but a list has each once.
_CHECKBOX = regex.compile(r"(?m)^\t*+(TRUE|FALSE)(?=\t)")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")
# Markdown's, as in ```csv, around a list that is copied from a chat.
_FENCE = regex.compile(r" *+```\w++ *+")
# Each half of `1 cat 2 dog`.
_NUMBERED_WORD = r"\d{1,3}\s++\p{L}++\s*+"


@dataclass
class Line:
    text: str
    # Its number or bullet.
    marker: str = ""
    has_gap_below: bool = False

    @cached_property
    def delimiter(self) -> str:
        """A comma after a hint has begun is part of the hint."""
        if "\t" in self.text:
            return "\t"
        # The first comma or semicolon that is outside quotes and before any bracket.
        found = regex.match(r'(?:"[^"]*+"|[^,;(\["])*+([,;])', self.text)
        return found[1] if found and not HINT_MARK.search(found[0]) else ""

    @cached_property
    def cells(self) -> list[str]:
        if not self.delimiter:
            return [self.text]
        cells = self.text.split(self.delimiter)
        with suppress(csv.Error):  # Then its quotes are a writer's, and not a spreadsheet's.
            [cells] = csv.reader(
                [self.text], delimiter=self.delimiter, skipinitialspace=True, strict=True
            )
        return [cell.strip() for cell in cells]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def lines_of(text: str) -> Iterator[Line]:
    text = regex.sub(r"\p{Zs}", " ", _UNSEEN.sub("", text))
    text = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text)
    if len(boxes := _CHECKBOX.findall(text)) > len(set(boxes)):
        text = _CHECKBOX.sub(lambda box: box[0].replace(box[1], "☐"), text)
    last = Line("")
    for whole in text.splitlines():
        if not _LETTER_OR_DIGIT.search(whole) or _FENCE.fullmatch(whole):
            last.has_gap_below = True
            continue
        typed = _SENT_BY.sub("", whole.strip(" "))
        # A row of a Markdown table, as in `| cat | a pet |` or `cat | a pet`.
        if typed.startswith("|") or regex.match(r"[\w #.]++(?<= )\| ", typed):
            typed = typed.strip("|").replace("|", "\t")
        for item in _items_in(typed):
            line = _line_of(item)
            if _LETTER_OR_DIGIT.search(line.text):
                yield (last := line)


def _items_in(typed: str) -> list[str]:
    """A line may hold several, each with its own number or bullet."""
    if regex.fullmatch(f"(?:{_NUMBERED_WORD})++", typed):
        return list(regex.findall(_NUMBERED_WORD, typed))
    if bullet := regex.match(r" *+([\p{So}\p{Co}•·])", typed):
        return list(regex.split(rf"\t(?= *{bullet[1]})", typed))
    # As in `1. cat 2. dog`, which may follow a label such as `Week 3:`.
    is_numbered = regex.match(rf"(?:[^:=\p{{Pd}}]*+:)??\s*+{_NUMBER}", typed)
    items = _NEXT_NUMBER.split(typed) if is_numbered else [typed]
    return [item.rstrip(" \t,;") for item in items[:-1]] + items[-1:]


def _line_of(item: str) -> Line:
    # A line with the same ornament at each end is a title, and has no bullet.
    found = None if regex.fullmatch(r"(\p{So}) .* \1", item) else _MARKER.match(item)
    # An empty cell stays where the number was, so that the columns still match their headings.
    text = (found["cells"] + item[found.end() :] if found else item).strip(" ")
    if regex.match(r"\w++ {3,}+\w", text) and "\t" not in text:
        text = regex.sub(" {3,}", "\t", text)  # Columns that were lined up with spaces.
    return Line(regex.sub(" +", " ", text), found["marker"].strip() if found else "")
