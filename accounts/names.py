"""The one way to read, measure, compare and show a name, in any script.

Compare two names with `are_alike`, never in SQL, and store a copy of one in a TextField. A player's
name carries its own direction isolates, so it can go in any sentence. A nickname or a club's name
is bare: put it in <bdi>, or pass it through `isolated` where there is no markup.

A guest's name holds a space, which no username can, so neither can pose as the other.
"""

import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any, Literal

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy

from accounts import guest_names
from accounts.profanity import is_offensive_name
from solver.word_sets import languages

SHORTEST, LONGEST = 2, 16  # Of the name that a guest chooses.
LONGEST_USERNAME = 20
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
_BETWEEN_WORDS = "[ _.'-]+"
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_UNSPLITTABLE = {"ß": "ss", "æ": "ae", "œ": "oe"} | dict(zip("øłđ\u0131əǝ", "oldiee", strict=True))
_ACCENTS = r"\u0300-\u036f"
# What a search passes over after a character: loose accents, and whatever joins or styles it.
_TRAILING = rf"[{_ACCENTS}{_JOINERS}\ufe0e\ufe0f]*"
# Strangers see a guest's name, so it may hold neither a message's punctuation nor a disguise.
_PUNCTUATION = regex.compile(
    r"[^\p{L}\p{M}\p{N}\p{Cf}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}"
    rf"\s_.\u00b7\u05f3\u0f0b\u30fb{APOSTROPHES}-]"
)

# What is being named.
Kind = Literal["name", "nickname", "name for the club", "title"]

_TOO_LONG: dict[Kind, Any] = {
    "name": ngettext_lazy(
        "A name may be %(count)s character at most.",
        "A name may be %(count)s characters at most.",
        "count",
    ),
    "nickname": ngettext_lazy(
        "A nickname may be %(count)s character at most.",
        "A nickname may be %(count)s characters at most.",
        "count",
    ),
    "name for the club": ngettext_lazy(
        "A name for the club may be %(count)s character at most.",
        "A name for the club may be %(count)s characters at most.",
        "count",
    ),
    "title": ngettext_lazy(
        "A title may be %(count)s character at most.",
        "A title may be %(count)s characters at most.",
        "count",
    ),
}
_BLANK = {
    "name": gettext_lazy("Type a name, with a letter, a digit or an emoji in it."),
    "nickname": gettext_lazy("Type a nickname, with a letter, a digit or an emoji in it."),
    "name for the club": gettext_lazy(
        "Type a name for the club, with a letter, a digit or an emoji in it."
    ),
    "title": gettext_lazy("Type a title, with a letter, a digit or an emoji in it."),
}
_OFFENSIVE = {
    "name": gettext_lazy("That name is not allowed. Choose another."),
    "nickname": gettext_lazy("That nickname is not allowed. Choose another."),
    "name for the club": gettext_lazy("That name for the club is not allowed. Choose another."),
    "title": gettext_lazy("That title is not allowed. Choose another."),
}


def read(typed: str, longest: int, what: Kind = "name") -> str:
    """The name to store. Raises ValidationError if it is blank, too long or offensive."""
    name = tidy(typed)
    if len(typed) > LONGEST_TYPED or _length_of(name) > longest:
        raise ValidationError(_TOO_LONG[what] % {"count": longest})
    if not regex.search(r"[\p{L}\p{N}\p{S}\p{Extended_Pictographic}]", name):
        raise ValidationError(_BLANK[what])
    if any(map(is_offensive_name, _readings_of(name))):
        raise ValidationError(_OFFENSIVE[what])
    return name


def tidy(typed: str) -> str:
    """As it was written, less stray spaces and whatever draws nothing."""
    kept = _DEBRIS.sub(r"\1", typed[:LONGEST_TYPED])
    plain = _RESTYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), kept)
    words = unicodedata.normalize("NFC", plain).split()
    return " ".join(word for word in words if _UNSEEN.sub(r"\1", word))


def key_of(name: str) -> str:
    """The same for names that differ only in case, apostrophes, or what cannot be seen."""
    return unicodedata.normalize("NFKC", _bare(name).casefold())


def are_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other."""
    return any(map(str.__eq__, _looks(one), _looks(other)))


def pattern_of(typed: str) -> str:
    """For a search with `__regex`: it finds this text whatever its case, accents or apostrophes.

    Each letter lists its forms, since databases disagree on case outside ASCII. Spaces and double
    quotes stay as they are, for the admin parts a search's terms by them.
    """

    def forms(found: regex.Match[str]) -> str:
        text: str = found[0]
        if text in ' "':
            return text
        spelled = "".join(_any_of(_forms().get(c, c + c.upper()[0])) + _TRAILING for c in text)
        return f"(?:{spelled}|{_any_of(_forms()[text])})" if len(text) > 1 else spelled

    return str(regex.sub("ss|ae|oe|.", forms, _plain(_bare(typed))))


def isolated(name: str) -> str:
    """For a place in plain text, where a right-to-left name would reorder what is around it."""
    return f"\u2068{name}\u2069" if _RUNS_BACKWARD.search(name) else name


def friendly_name() -> str:
    return guest_names.for_this_page().draw()


def is_chosen(name: str) -> bool:
    """Whether it is a username or a guest's own choice, and not one that the site gave."""
    return " " not in name or name.partition(" ")[0] in guest_names.prefixes()


def without_prefix(name: str) -> str:
    """A chosen name, less any language's word for a guest in front of it."""
    words = tidy(name).split(" ", 1)
    is_prefix = key_of(words[0]) in map(key_of, guest_names.prefixes())
    return words[1] if is_prefix and len(words) > 1 else name


def chosen_name(typed: str) -> str:
    """What a guest who asks for this name is shown as. Raises ValidationError."""
    name = read(without_prefix(typed), LONGEST).replace("\u2019", "'")
    if len(name) < SHORTEST:
        text = ngettext(
            "Use %(least)s to %(count)s character.",
            "Use %(least)s to %(count)s characters.",
            LONGEST,
        )
        raise ValidationError(text % {"least": SHORTEST, "count": LONGEST})
    if _PUNCTUATION.search(typed):
        raise ValidationError(_("Use letters, digits, emoji and spaces."))
    words, reserved = _words_of(name), settings.ACCOUNT_USERNAME_BLACKLIST
    if any(map(_is_disguised, words)):
        raise ValidationError(_("Keep to one alphabet in each word."))
    if any(are_alike(word, title) for word in words for title in reserved):
        raise ValidationError(_("That name is reserved. Choose another."))
    # Isolated once here, it is safe in every sentence that any page, alert or program makes.
    return f"{guest_names.for_this_page().guest} {isolated(name)}"


def _validate_inoffensive(name: str) -> None:
    if len(name) <= LONGEST_USERNAME and is_offensive_name(name):
        raise ValidationError(_("Choose a different username."), code="offensive")


# ASCII alone, so that two names cannot look the same and differ.
USERNAME_VALIDATORS = [
    RegexValidator(
        r"^[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
        gettext_lazy(
            "Use the letters A to Z, digits, and _ . or -, starting with a letter or digit."
        ),
    ),
    MaxLengthValidator(
        LONGEST_USERNAME,
        ngettext_lazy(
            "Use at most %(limit_value)s character.",
            "Use at most %(limit_value)s characters.",
            "limit_value",
        ),
    ),
    _validate_inoffensive,
]


def _plain(text: str) -> str:
    """In lower case, with no accents."""
    bare = regex.sub(f"[{_ACCENTS}]", "", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", "".join(_UNSPLITTABLE.get(c, c) for c in bare))


@cache
def _forms() -> dict[str, str]:
    """The characters for which each plain one stands. All that take accents are in this range."""
    forms = defaultdict(str, {"'": APOSTROPHES})
    for character in map(chr, range(0x21, 0x2000)):
        forms[_plain(unicodedata.normalize("NFKC", character))] += character
    return dict(forms)


def _any_of(characters: str) -> str:
    return "[" + "".join(c if c.isalnum() else f"\\U{ord(c):08x}" for c in characters) + "]"


def _length_of(name: str) -> int:
    """As a reader counts, except that a pile of marks on one letter counts in full."""
    return sum(len(c) if len(c) > LONGEST_CHARACTER else 1 for c in regex.findall(r"\X", name))


def _words_of(name: str) -> list[str]:
    """Without their accents."""
    return _split(unicodedata.normalize("NFD", _bare(name)))


def _readings_of(name: str) -> set[str]:
    """For screening: as it is written, and with look-alikes read as the Latin letters they copy."""
    words = regex.split(_BETWEEN_WORDS, _bare(name))
    latin = [word if _is_in_one_alphabet(word) else _in_latin(word) for word in words]
    return {"_".join(_split(_bare(" ".join(reading)))) for reading in (words, latin)}


def _split(name: str) -> list[str]:
    """Its words, less any mark that is not joined to its letter."""
    plain = "".join(_UNSPLITTABLE.get(c.lower(), c) for c in regex.sub(r"\p{M}", "", name))
    return list(regex.split(_BETWEEN_WORDS, plain))


def _is_in_one_alphabet(word: str) -> bool:
    """Such a word is what it seems, however like a Latin one it looks."""
    letters = set(regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", word)).lower())
    return any(letters.issubset(language.letters) for language in languages().values())


def _looks(name: str) -> tuple[str, str, str]:
    """Each is compared apart, or Ian would lead by way of "lan" to Lan."""
    bare = _bare(name)
    return _shape_of(bare), _in_latin(key_of(bare)), key_of(_in_latin(bare))


def _bare(name: str) -> str:
    seen = _UNSEEN.sub(r"\1", tidy(name)).translate(_STRAIGHT)
    return " ".join(unicodedata.normalize("NFKC", seen).split())


def _shape_of(text: str) -> str:
    """The same for texts that look the same. Unicode (UTS 39) calls it the skeleton."""
    return _replaced(text, _prototypes())


def _in_latin(text: str) -> str:
    """Like the shape, but ASCII stays as it is, so that it can be read as words."""
    return _replaced(text, _foreign_prototypes())


def _is_disguised(word: str) -> bool:
    """Whether it reads as plain Latin, though only some of its letters are."""
    is_mixed = regex.search(r"\p{Latin}", word) and regex.search(r"(?V1)[\p{L}--\p{Latin}]", word)
    return bool(is_mixed) and _in_latin(word).isascii()


def _replaced(text: str, table: dict[int, str]) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(table))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, and puts marks around right-to-left characters."""
    # The table is undocumented, but `is_confusable` finds no right-to-left letter, for those marks.
    # Loading it is slow, and most commands never compare a name.
    from confusable_homoglyphs.confusables import confusables_data as alike

    def rank(entry: str) -> tuple[int, int, bool, str]:
        """A prototype has the most partners. In a lone pair, either will do for comparing."""
        return len(alike[entry]), len(_unmarked(entry)), entry.isascii(), entry

    table = {}
    for character, others in alike.items():
        prototype = max(character, others[0]["c"], key=rank)
        if prototype != character and len(_unmarked(character)) == 1:
            table[ord(_unmarked(character))] = _unmarked(prototype)
    return table


@cache
def _foreign_prototypes() -> dict[int, str]:
    return {point: to for point, to in _prototypes().items() if not chr(point).isascii()}


def _unmarked(entry: str) -> str:
    return entry.strip("\u200e")
