"""Finding slurs and strong profanity, plain disguises included, without catching innocent words.

People chat in any language in any room, so every language's `offensive.toml` is read against every
text. A word that some language calls ordinary counts only in a game of a language that lists it.
A name has no language, and is read as in a game of the default one.
"""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from string import ascii_lowercase

from solver.lexicon import current_lexicon
from solver.word_sets import DEFAULT_LANGUAGE, LENGTHS, Language, languages, word_set

# For a to z. A language gives those of its other letters.
_STAND_INS = {
    "a": "4@\u0430\u03b1",
    "b": "8",
    "c": "\u0441",
    "e": "3\u0435",
    "g": "9",
    "i": "1!|\u0456\u0131",
    "k": "\u043a",
    "o": "0\u043e\u03bf",
    "p": "\u0440",
    "s": "5$\u0455",
    "t": "7",
    "u": "\u03c5",
    "y": "\u0443",
}
# Letters that pass for others, except beside them: the L of Kilkenny is not a second I.
_LOOK_ALIKES = {"i": "l", "u": "v"}
_INVISIBLE = frozenset({"Mn", "Me", "Cf"})
# Digits and scripts without spaces do not carry a word on, so they end it.
_LETTER = r"[a-z\u00c0-\u052f]"
# Words this short are never drawn out or spaced: players list letters all the time.
_TOO_SHORT_TO_DISGUISE = 3
# Words this short turn up by chance in a longer row of letters, as in S P I C E.
_SHORT_ENOUGH_FOR_CHANCE = 5
_GAP = "[ ._*/-]{1,2}"
_NOTHING = "(?!)"

# One way to write a word, as a piece of pattern for each letter.
Spelling = tuple[str, ...]


def mask(text: str, language: str = DEFAULT_LANGUAGE) -> str:
    """The text as it is shown in a game of the language with this code."""
    for start, end in offensive_spans(text, language):
        text = text[:start] + "*" * (end - start) + text[end:]
    return text


def offensive_spans(text: str, language: str = DEFAULT_LANGUAGE) -> set[tuple[int, int]]:
    """Where in the text each offensive word starts and ends. Two may overlap."""
    plain, places = _plain(text)
    spans = set()
    for one in _filters():
        is_own = one.language.code == language
        for match in one.whole_word.finditer(one.without_foreign_marks(plain)):
            start, end = match.span()
            span = places[start], max(places[end], places[end - 1] + 1)
            if span in spans or not one.is_meant(match):
                continue
            if is_own or one.is_meant_abroad(match, plain[start:end], text[slice(*span)]):
                spans.add(span)
    return spans


@cache
def prepare() -> None:
    """Build the patterns, for a caller who is about to mask while holding a lock."""
    offensive_spans("")


def is_offensive_name(name: str) -> bool:
    name = unicodedata.normalize("NFC", name)
    for one in _filters():
        name = one.without_surname(name)
    parted = {" ".join(name[slice(*part)] for part in one.parts_of(name)) for one in _filters()}
    return any(map(offensive_spans, {name, *parted})) or any(
        one.is_hidden_in(name) for one in _filters()
    )


def hides_offensive_word(word: str, language: Language) -> bool:
    """Whether one of the plainest is run together with other letters, and not by the dictionary."""
    if not any(one.holds_one_of_the_plainest(word) for one in _filters()):
        return False
    folded = language.fold(word)
    return folded not in current_lexicon(word_set(language.code, len(folded)))


class _Filter:
    """One language's lists. Each pattern is built when it is first needed."""

    def __init__(self, language: Language) -> None:
        self.language = language
        # Everyone swears in it, so its disguises are looked for hardest.
        self._is_default = language.code == DEFAULT_LANGUAGE
        path = language.folder / "offensive.toml"
        lists = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
        self._stand_ins: dict[str, str] = lists.pop("stand_ins", {})
        # As they are properly spelled, and then as a text is read.
        self.written = defaultdict(list, {name: _entries(text) for name, text in lists.items()})
        self.words: dict[str, list[str]] = defaultdict(list)
        for name, words in self.written.items():
            self.words[name] = self.without_foreign_marks(_plain(" ".join(words))[0]).split()
        self.listed = self.words["slurs"] + self.words["profanity"]

    def without_foreign_marks(self, plain: str) -> str:
        for letter in _marked_letters().values():
            if letter not in self.language.letters:
                plain = plain.replace(letter, _base_of(letter))
        return plain

    @cached_property
    def whole_word(self) -> re.Pattern[str]:
        """Its one group holds a word that is listed with any of a to z in it."""
        latin = self._any_of(word for word in self.listed if _has_any(word, ascii_lowercase))
        others = self._any_of(word for word in self.listed if not _has_any(word, ascii_lowercase))
        return re.compile(f"(?<!{_LETTER})(?:({latin})|{others})(?!{_LETTER})")

    @cached_property
    def _ordinary(self) -> re.Pattern[str]:
        """They may be drawn out, but a symbol in one is a disguise."""
        words = "|".join(self.words["ordinary"]) or _NOTHING
        return re.compile(re.sub(r"(\w)\1*", r"(?:\1{3,}+|\g<0>)", words))

    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        return re.compile(self._any_of(self.words["anywhere"]))

    @cached_property
    def _at_either_end(self) -> re.Pattern[str]:
        short = "|".join(self.words["at_either_end"]) or _NOTHING
        hostile = "|".join(self.words["hostile"]) or _NOTHING
        # A vowel takes over the consonant before it, so no slur is heard in Wogan or Fagundes.
        heard = f"(?:(?<=[aeiou])|(?![aeiou])|(?={hostile}))"
        return re.compile(rf"^[x\d]*(?:{short}){heard}|(?:{short})[sx\d]*$")

    @cached_property
    def _row_of_letters(self) -> re.Pattern[str]:
        """All of one alphabet, which is this language's if it can be."""
        rows = (
            rf"[{one.letters}](?:[ ,._*/-]{{1,2}}[{one.letters}](?![\w'\u2019]))+"
            for one in (self.language, *languages().values())
        )
        return re.compile(rf"(?<![\w'\u2019])(?:{'|'.join(dict.fromkeys(rows))})")

    @cached_property
    def _name_part(self) -> re.Pattern[str]:
        small = ascii_lowercase + self.language.letters
        return re.compile(f"[{small.upper()}]?[{small}]+|[{small.upper()}]+(?![{small}])")

    def _any_of(self, words: Iterable[str]) -> str:
        longest_first = sorted(words, key=len, reverse=True)
        return _tree([way for word in longest_first for way in self._spellings(word)])

    def _spellings(self, word: str) -> list[Spelling]:
        """The word with letters swapped for symbols and drawn out, and the same spaced apart."""
        if len(word.removesuffix("s")) <= _TOO_SHORT_TO_DISGUISE:
            return [tuple(self._class_of(c, "@4" if c == "a" else "") for c in word)]
        drawn_out, spaced = [], []
        for place, letter in enumerate(word):
            is_last, symbols = place == len(word) - 1, _STAND_INS.get(letter, "")
            # At the end it is only an exclamation mark.
            strict = self._class_of(letter, symbols.replace("!", "") if is_last else symbols)
            loose = [strict, *_LOOK_ALIKES.get(letter, "")]
            # Possessive, and once for each run of a letter, so that matching never backtracks far.
            again = "" if word[place + 1 : place + 2] == letter else "++"
            star = ["[*@#]"] if place and not is_last else []
            drawn_out.append(_either([way + again for way in loose] + star))
            # In a short row of letters, an L is only an L.
            apart = _either(loose) if len(word) > _SHORT_ENOUGH_FOR_CHANCE else strict
            spaced.append(_GAP + apart if place else apart)
        return [tuple(drawn_out), tuple(spaced)]

    def _class_of(self, letter: str, symbols: str) -> str:
        return f"[{re.escape(letter + symbols + self._stand_ins.get(letter, ''))}]"

    def is_meant(self, match: re.Match[str]) -> bool:
        # A number such as 5417 is not a disguise.
        return (
            match[0] not in self.words["innocent"]
            and sum(map(str.isalpha, match[0])) >= 2
            and not self._is_spelling_something_else(match)
        )

    def is_meant_abroad(self, match: re.Match[str], plain: str, typed: str) -> bool:
        """In another language's game, where more of what looks like one of these words is not."""
        if self._is_like_by_chance(match):
            return False
        users = [one for one in _filters() if one.is_ordinary(plain)]
        # Accents can settle it: "negro" is a colour in Spanish, but "négro" is only French.
        typed = unicodedata.normalize("NFC", typed).lower()
        is_exact = typed != match[0] and typed in self.written["slurs"] + self.written["profanity"]
        return all(is_exact and typed not in one.written["ordinary"] for one in users)

    def _is_like_by_chance(self, match: re.Match[str]) -> bool:
        found = match[0]
        if found in self.listed:
            return False
        if not _has_any(found, ascii_lowercase if match[1] else self.language.letters):
            return True  # Wholly in another script, it is a word of that script.
        # H*RE is a player's note. Fodder and Vlado are words: it takes three to draw a letter out.
        is_a_word = found.isascii() and found.isalpha() and not re.search(r"(.)\1\1", found)
        return not self._is_default and (is_a_word or "*" in found)

    def is_ordinary(self, plain: str) -> bool:
        return bool(self._ordinary.fullmatch(re.sub(_GAP, "", self.without_foreign_marks(plain))))

    def _is_spelling_something_else(self, match: re.Match[str]) -> bool:
        """Whether these letters are only part of a word or a list, given a letter at a time."""
        if match[0].isalpha():
            return False
        for row in self._row_of_letters.finditer(match.string):
            if row.start() <= match.start() and match.end() <= row.end():
                word, spelled = ("".join(filter(str.isalpha, found[0])) for found in (match, row))
                if spelled in self.words["innocent"]:
                    return True
                if not self._is_default and len(spelled) in LENGTHS:
                    return spelled != word  # It may be any language's guess, such as U N I Q U E.
                if len(word) > _SHORT_ENOUGH_FOR_CHANCE or word in self.words["anywhere"]:
                    return False
                # A, I and U are words, and do not lengthen the row.
                return not re.fullmatch("[aiu]?@+[iu]?", spelled.replace(word, "@"))
        return False

    def parts_of(self, name: str) -> list[tuple[int, int]]:
        """Where each word of a name starts and ends, as in BigBird or big_bird."""
        return [part.span() for part in self._name_part.finditer("".join(map(_base_of, name)))]

    def without_surname(self, name: str) -> str:
        """Take off a surname that is spelled like a slur, if it follows a given name or a Van."""
        parts = self.parts_of(name)
        match [self.language.fold(name[start:end]) for start, end in parts]:
            case [*_, before, last] if last in self.words["surnames"]:
                if before in _given_names() or before in self.words["particles"]:
                    start, end = parts[-1]
                    return name[:start] + name[end:]
        return name

    def is_hidden_in(self, name: str) -> bool:
        """Whether one of the plainest words is inside the name, run together with the rest."""
        name = "".join(c if c.lower() in self.language.letters else _base_of(c) for c in name)
        rest = _run_together(name)
        for word in self.words["innocent"] + self.words["names"]:
            rest = rest.replace(word, "~" * len(word))
        return bool(self._at_either_end.search(rest)) or any(
            not any(_falls_across(edges, match) for edges in self._readings(name))
            for match in self._anywhere.finditer(rest)
        )

    def holds_one_of_the_plainest(self, word: str) -> bool:
        plain = _plain(word)[0]
        return any(bad in plain for bad in self.words["anywhere"]) and self.is_hidden_in(word)

    def _readings(self, name: str) -> list[list[int]]:
        """Ways to part the name, once run together: as it is written, or after a given name."""
        together = _run_together(name)
        written = [len(_run_together(name[:start])) for start, _ in self.parts_of(name)]
        given = [[0, end] for end in range(len(together)) if together[:end] in _given_names()]
        return [[*starts, len(together)] for starts in (written, *given)]


@cache
def _filters() -> list[_Filter]:
    return [_Filter(language) for language in languages().values()]


@cache
def _given_names() -> frozenset[str]:
    return frozenset((Path(__file__).parent / "data/given_names.txt").read_text("utf-8").split())


@cache
def _marked_letters() -> dict[str, str]:
    """Those that some alphabet counts as letters of their own, such as ñ, by their two parts."""
    letters = {letter for language in languages().values() for letter in language.letters}
    return {unicodedata.normalize("NFD", c): c for c in letters if _base_of(c) != c}


def _entries(text: str) -> list[str]:
    entries = text.split()
    return [e.rstrip("+") for e in entries] + [e[:-1] + "s" for e in entries if e.endswith("+")]


def _plain(text: str) -> tuple[str, list[int]]:
    """In lower case, with only the marks that make a letter; and where each character came from."""
    if text.isascii():
        return text.lower(), list(range(len(text) + 1))
    plain: list[str] = []
    places = []
    for place, character in enumerate(text):
        for part in unicodedata.normalize("NFKD", character).casefold()[:3]:
            if unicodedata.category(part) not in _INVISIBLE:
                plain.append(part)
                places.append(place)
            elif plain:
                plain[-1] = _marked_letters().get(plain[-1] + part, plain[-1])
    return "".join(plain), [*places, len(text)]


def _tree(spellings: list[Spelling]) -> str:
    """A pattern for any of them. They share their beginnings, so more words cost little more."""
    rests = defaultdict(list)
    for spelling in filter(None, spellings):
        rests[spelling[0]].append(spelling[1:])
    branches = [first + _tree(rest) for first, rest in rests.items()]
    return _either([*branches, ""] if () in spellings else branches or [_NOTHING])


def _either(ways: list[str]) -> str:
    return ways[0] if len(ways) == 1 else f"(?:{'|'.join(ways)})"


def _falls_across(edges: list[int], match: re.Match[str]) -> bool:
    """Whether it is only the end of one part and the start of the next, as in MargaretArden."""
    start, end = match.span()
    return any(
        first + 1 < start < join < end and match.string[end:last].strip("sxz0123456789")
        for first, join, last in zip(edges, edges[1:], edges[2:], strict=False)
    )


def _base_of(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def _has_any(text: str, letters: str) -> bool:
    return not set(text).isdisjoint(letters)


def _run_together(name: str) -> str:
    return re.sub("[._-]", "", name.lower())
