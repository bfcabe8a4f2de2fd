"""The one way to read, measure, compare and show a name, in any script."""

import unicodedata

import regex
from django.core.exceptions import ValidationError

from accounts import lookalikes
from accounts.language import is_offensive_name

# Code points in the longest emoji. It bounds what a name of so many characters takes to store.
LONGEST_CHARACTER = 10
# Nothing longer is looked at, however much of it is spaces.
LONGEST_TYPED = 1000
APOSTROPHES = "'`\u00b4\u02bb\u02bc\u2018\u2019"

# England, Scotland and Wales are a black flag, then a code spelled in invisible tags.
_FLAGS = "|".join(
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in code) + "\U000e007f"
    for code in ("gbeng", "gbsct", "gbwls")
)
_BLANKS = r"\u115f\u1160\u2800\u3164\uffa0\ufffc\ufffd\U0001d159\p{Noncharacter_Code_Point}"
# Some scripts, and emoji, cannot be written without these.
_JOINERS = r"\u180e\u200c\u200d"
_DEBRIS = regex.compile(rf"(?V1)({_FLAGS})|[[\p{{Cc}}\p{{Cf}}\p{{Cs}}{_BLANKS}]--[\s{_JOINERS}]]")
_UNSEEN = regex.compile(rf"({_FLAGS})|\p{{Default_Ignorable_Code_Point}}")
# The same letters in another width or font. Other compatibility forms are spelling, as in Mª.
_RESTYLED = regex.compile(r"(?V1)[[\p{dt=Wide}\p{dt=Narrow}\p{dt=Font}]--\p{Emoji}]")
_RUNS_BACKWARD = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_UNSPLITTABLE = {"ß": "ss", "æ": "ae", "œ": "oe"} | dict(zip("øłđ\u0131əǝ", "oldiee", strict=True))


def read(typed: str, longest: int, what: str = "name") -> str:
    """The name to store. Raises ValidationError if it is blank, too long or offensive."""
    name = tidy(typed)
    if len(typed) > LONGEST_TYPED or length_of(name) > longest:
        raise ValidationError(f"A {what} may be {longest} characters at most.")
    if not regex.search(r"[\p{L}\p{N}\p{S}\p{Extended_Pictographic}]", name):
        raise ValidationError(f"Type a {what}, with a letter, a digit or an emoji in it.")
    spellings = {_bare(name), lookalikes.in_latin(_bare(name))}
    if any(is_offensive_name("_".join(words_of(spelling))) for spelling in spellings):
        raise ValidationError(f"That {what} is not allowed. Choose another.")
    return name


def tidy(typed: str) -> str:
    """As it was written, less stray spaces and whatever draws nothing."""
    kept = _DEBRIS.sub(r"\1", typed[:LONGEST_TYPED])
    plain = _RESTYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), kept)
    words = unicodedata.normalize("NFC", plain).split()
    return " ".join(word for word in words if _UNSEEN.sub(r"\1", word))


def length_of(name: str) -> int:
    """As a reader counts, except that a pile of marks on one letter counts in full."""
    return sum(len(c) if len(c) > LONGEST_CHARACTER else 1 for c in regex.findall(r"\X", name))


def key_of(name: str) -> str:
    """The same for names that differ only in case, apostrophes, or what cannot be seen."""
    return unicodedata.normalize("NFKC", _bare(name).casefold())


def are_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other."""
    return any(map(str.__eq__, _looks(one), _looks(other)))


def words_of(name: str) -> list[str]:
    """Without their accents, for screening."""
    letters = unicodedata.normalize("NFD", _bare(name))
    plain = "".join(_UNSPLITTABLE.get(c.lower(), c) for c in regex.sub(r"\p{M}", "", letters))
    return list(regex.split("[ _.'-]+", plain))


def isolated(name: str) -> str:
    """For a place in plain text, where a right-to-left name would reorder what is around it."""
    return f"\u2068{name}\u2069" if _RUNS_BACKWARD.search(name) else name


def _looks(name: str) -> tuple[str, str, str]:
    """Each is compared apart, or Ian would lead by way of "lan" to Lan."""
    bare, in_latin = _bare(name), lookalikes.in_latin
    return lookalikes.shape_of(bare), in_latin(key_of(bare)), key_of(in_latin(bare))


def _bare(name: str) -> str:
    seen = _UNSEEN.sub(r"\1", tidy(name)).translate(_STRAIGHT)
    return " ".join(unicodedata.normalize("NFKC", seen).split())
