"""Setting the game's words and letters apart in a page's sentences.

They are marked as they go in. Capitals would not tell them from a word such as Portuguese's "O".
"""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

_START, _END = "\x02", "\x03"


def set_apart(word: str) -> str:
    return f"{_START}{word.upper()}{_END}"


def as_html(sentence: str, language: str) -> SafeString:
    """Its marked words are in bold, and a browser does not translate them."""
    start = format_html('<b lang="{}" translate="no">', language)
    return mark_safe(escape(sentence).replace(_START, start).replace(_END, "</b>"))
