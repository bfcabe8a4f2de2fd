"""The catalogues in `locale`, and a pseudo-language that is made from their templates."""

import re
from functools import cache
from string import ascii_letters

from babel.messages.catalog import Catalog

from scripts.translations import DOMAINS, LOCALE, read

TRANSLATED = sorted(folder.name for folder in LOCALE.glob("*/"))
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")
TAG = re.compile(r"<[^>]+>")
# It has the code of Greek, so that dates and the names of languages have no Latin letters either.
PSEUDO = "el"
_GREEK = str.maketrans(ascii_letters, "αβςδεφγηιϳκλμνοπθρστυϑωχψζΑΒϹΔΕΦΓΗΙͿΚΛΜΝΟΠΘΡΣΤΥϴΩΧΨΖ")
_CODE = re.compile(rf"({PLACEHOLDER.pattern}|{TAG.pattern}|&\w+;)")


def forms(text):
    """A message's English or its translation, which is a tuple where it has plurals."""
    return [text] if isinstance(text, str) else list(text)


@cache
def catalogue(language, domain):
    if language != PSEUDO:
        return read(LOCALE / language / f"LC_MESSAGES/{domain}.po")
    pseudo = Catalog(PSEUDO, fuzzy=False)
    for message in read(LOCALE / f"{domain}.pot"):
        if message.id:
            greek = [_in_greek_letters(text) for text in forms(message.id)]
            pseudo.add(
                message.id, greek if message.pluralizable else greek[0], context=message.context
            )
    return pseudo


def messages(language):
    return [one for domain in DOMAINS for one in catalogue(language, domain) if one.id]


def _in_greek_letters(text):
    parts = enumerate(_CODE.split(text))
    return "".join(part if place % 2 else part.translate(_GREEK) for place, part in parts)
