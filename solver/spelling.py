"""Reading a word the way people type or paste it."""

import unicodedata

# Accents, then controls, zero-width and direction marks, then every kind of space.
_IGNORED_CATEGORIES = frozenset({"Mn", "Me", "Cc", "Cf", "Zs", "Zl", "Zp"})
# Letters with a stroke, ligatures and blank "letters" that Unicode does not decompose.
_FOLDS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("\u115f\u1160\u2800", "")
)


def normalise(text: str) -> str:
    """Drop case, spaces, invisible characters, accents and compatibility forms."""
    if text.isascii() and text.isalpha():
        return text.lower()
    folded = unicodedata.normalize("NFKD", text).casefold().translate(_FOLDS)
    return "".join(c for c in folded if unicodedata.category(c) not in _IGNORED_CATEGORIES)
