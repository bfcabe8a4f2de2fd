"""Making what people type safe to store and show, and changing nothing else about it."""

import re
import unicodedata
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refusals import Refusal
from solver.spelling import normalise

LONGEST = 500

_LINE_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")
# These reorder the text around them. Joiners and plain direction marks are kept: scripts need them.
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean(text: str, what: Literal["message", "reason"]) -> str:
    one_line = _DIRECTION_OVERRIDES.sub("", _LINE_BREAKS.sub(" ", text))
    cleaned = "".join(c for c in one_line if unicodedata.category(c) not in {"Cc", "Cs"}).strip()
    if not normalise(cleaned):
        is_line = what == "message"
        raise Refusal(
            "empty_text", _("Type a message first.") if is_line else _("Type a reason first.")
        )
    if len(cleaned) > LONGEST:
        # Translators: of a line of chat, or the reason for a report. The length is in characters.
        message = ngettext(
            "Use at most %(count)s character. That is %(length)s.",
            "Use at most %(count)s characters. That is %(length)s.",
            LONGEST,
        )
        raise Refusal("too_long", message % {"count": LONGEST, "length": len(cleaned)})
    return cleaned
