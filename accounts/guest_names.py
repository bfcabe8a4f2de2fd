"""The words of guests' names. Each language of pages may have a file of them in `data`.

A name is stored as it was made, so everyone knows a guest by the same one. Each part is one word.
None has five letters, so a name is never mistaken for a word of the classic game.
"""

import random
import tomllib
from functools import cache
from pathlib import Path

import msgspec
from django.conf import settings
from django.utils.translation import get_language

FOLDER = Path(__file__).parent / "data/guest_names"


class Gender(msgspec.Struct, frozen=True):
    """Animals, and qualities in the form that agrees with them. Spaces part the words."""

    animals: str
    qualities: str


class GuestNames(msgspec.Struct, frozen=True):
    # In front of a chosen name, where a narrow screen cannot cut it off. Stored names are known as
    # chosen by it, so it never changes.
    guest: str
    # Where `{animal}` and `{quality}` go.
    order: str
    genders: tuple[Gender, ...]

    def draw(self) -> str:
        choices = [(animal, gender) for gender in self.genders for animal in gender.animals.split()]
        animal, gender = random.choice(choices)
        return self.order.format(animal=animal, quality=random.choice(gender.qualities.split()))


@cache
def by_language() -> dict[str, GuestNames]:
    return {
        path.stem: msgspec.convert(tomllib.loads(path.read_text("utf-8")), GuestNames)
        for path in sorted(FOLDER.glob("*.toml"))
    }


def for_this_page() -> GuestNames:
    language, known = get_language() or "", by_language()
    codes = language, language.partition("-")[0], settings.LANGUAGE_CODE
    return next(known[code] for code in codes if code in known)


@cache
def prefixes() -> frozenset[str]:
    return frozenset(names.guest for names in by_language().values())
