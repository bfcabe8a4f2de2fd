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
# The server and the scripts are both held to these.
RUSSIAN_GUESSES = {
    1: "1 попытка",
    2: "2 попытки",
    5: "5 попыток",
    11: "11 попыток",
    21: "21 попытка",
}
PLACES = {
    "en": ["1st", "2nd", "11th", "21st"],
    "de": ["1.", "2.", "11.", "21."],
    "fr": ["1er", "2e", "11e", "21e"],
}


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
            greek = [in_greek_letters(text) for text in forms(message.id)]
            pseudo.add(
                message.id, greek if message.pluralizable else greek[0], context=message.context
            )
    return pseudo


def messages(language):
    return [one for domain in DOMAINS for one in catalogue(language, domain) if one.id]


def in_greek_letters(text):
    parts = enumerate(_CODE.split(text))
    return "".join(part if place % 2 else part.translate(_GREEK) for place, part in parts)


def reads(player, language):
    assert player.submit("/language", {"language": language}).status_code == 302


def said_in(language, english, /, **values):
    """As the catalogue has it, so that a translator's correction breaks no test."""
    meant = [one for one in messages(language) if one.id == english]
    message = min(meant, key=lambda one: one.context or "")
    assert message.string not in {"", english}
    return message.string % values if values else message.string
