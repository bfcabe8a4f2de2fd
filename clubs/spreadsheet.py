"""A table as CSV that a spreadsheet opens with its numbers as numbers and its text as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from lists.terms import in_any_language
from solver.spelling import normalise

SEPARATORS = {"comma": ",", "semicolon": ";"}
# Without it Excel reads the file in the computer's own encoding.
BYTE_ORDER_MARK = "\ufeff"
# A formula's, an error value's, and the quotes that a spreadsheet would drop.
_SIGNS = tuple("=+-@#'\"\N{MINUS SIGN}")
# A month may be cut to three letters, as in SEP2.
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")


def as_csv(rows: Iterable[Sequence[str | int | None]], separator: str) -> str:
    # A spreadsheet set to the other separator starts a cell there, even between quotes.
    others = re.escape("".join(SEPARATORS.values()).replace(separator, "") + "\t\r\n")
    piece = re.compile(f"^[\t\r\n]|[^{others}]+")
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(
        [piece.sub(_as_text, cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return BYTE_ORDER_MARK + written.getvalue()


def _as_text(piece: re.Match[str]) -> str:
    """An apostrophe shows in some spreadsheets, so it goes only where it is needed."""
    return f"'{piece[0]}" if piece[0] in "\t\r\n" or _would_be_converted(piece[0]) else piece[0]


def _would_be_converted(text: str) -> bool:
    """As =A1, TRUE, 007, R$ 5 and May 5 would be, and Player 12 would not."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if plain.startswith(_SIGNS) or plain in in_any_language("truths"):
        return True
    if not any(map(str.isdigit, plain)):
        return False
    words = map(normalise, _LONG_WORD.findall(plain))
    is_money = any(unicodedata.category(sign) == "Sc" for sign in plain)
    is_date = any(month.startswith(word) for word in words for month in in_any_language("months"))
    return not plain[0].isalpha() or is_money or is_date
