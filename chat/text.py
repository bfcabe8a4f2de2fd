"""Making what people type safe to store and show, and changing nothing else about it."""

import re
import unicodedata

from games.refusals import Refusal
from solver.spelling import normalise

LONGEST = 500

_LINE_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")
# These reorder the text around them. Joiners and plain direction marks are kept: scripts need them.
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean(text: str, what: str) -> str:
    one_line = _DIRECTION_OVERRIDES.sub("", _LINE_BREAKS.sub(" ", text))
    cleaned = "".join(c for c in one_line if unicodedata.category(c) not in {"Cc", "Cs"}).strip()
    if not normalise(cleaned):
        raise Refusal("empty_text", f"Type a {what} first.")
    if len(cleaned) > LONGEST:
        raise Refusal(
            "too_long", f"A {what} may be {LONGEST} characters at most, and that is {len(cleaned)}."
        )
    return cleaned
