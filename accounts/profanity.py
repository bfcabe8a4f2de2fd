"""Finding slurs and strong profanity, plain disguises included, without catching innocent words."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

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
_NOT_AFTER_A_LETTER = r"(?<![a-z\u00c0-\u052f])"
_NOT_BEFORE_A_LETTER = r"(?![a-z\u00c0-\u052f])"
# Words this short are matched only as they are spelled: players list letters all the time.
_TOO_SHORT_TO_DISGUISE = 3
# Words this short turn up by chance in a longer row of letters, as in S P I C E.
_SHORT_ENOUGH_FOR_CHANCE = 5
_GAP = "[ ._*/-]{1,2}"
_ROW_OF_LETTERS = re.compile(r"(?<![\w'\u2019])[a-z](?:[ ,._*/-]{1,2}[a-z](?![\w'\u2019]))+")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DATA = Path(__file__).parent / "data"


@cache
def _words(name: str) -> list[str]:
    lists = tomllib.loads((_DATA / "offensive.toml").read_text("utf-8"))
    entries = lists[name].split()
    return [e.rstrip("+") for e in entries] + [e[:-1] + "s" for e in entries if e.endswith("+")]


@cache
def _given_names() -> frozenset[str]:
    return frozenset((_DATA / "given_names.txt").read_text("utf-8").split())


def _spellings(word: str) -> str:
    """A pattern for the word with letters swapped for symbols, drawn out, or spaced apart."""
    if len(word.removesuffix("s")) <= _TOO_SHORT_TO_DISGUISE:
        return word.replace("a", "[a@4]")
    classes = [f"[{re.escape(letter + _STAND_INS.get(letter, ''))}]" for letter in word]
    classes[-1] = classes[-1].replace("!", "")  # There it is only an exclamation mark.
    drawn_out, loose = "", []
    for place, letter in enumerate(word):
        starred = 0 < place < len(word) - 1
        # Possessive, and once for each run of a letter, so that matching never backtracks far.
        again = "" if word[place + 1 : place + 2] == letter else "++"
        ways = [classes[place], *_LOOK_ALIKES.get(letter, "")]
        drawn_out += f"(?:{'|'.join(way + again for way in ways)}{'|[*@#]' if starred else ''})"
        loose.append(f"(?:{'|'.join(ways)})")
    # In a short row of letters, an L is only an L.
    spaced = loose if len(word) > _SHORT_ENOUGH_FOR_CHANCE else classes
    return f"{drawn_out}|{_GAP.join(spaced)}"


def _any_of(words: list[str]) -> str:
    return "|".join(_spellings(word) for word in sorted(words, key=len, reverse=True))


@cache
def _whole_word() -> re.Pattern[str]:
    words = _any_of(_words("slurs") + _words("profanity"))
    return re.compile(f"{_NOT_AFTER_A_LETTER}(?:{words}){_NOT_BEFORE_A_LETTER}")


@cache
def _anywhere() -> re.Pattern[str]:
    return re.compile(_any_of(_words("anywhere")))


@cache
def _at_either_end() -> re.Pattern[str]:
    short, hostile = "|".join(_words("at_either_end")), "|".join(_words("hostile"))
    # A vowel takes over the consonant before it, so no slur is heard in Wogan or Fagundes.
    heard = f"(?:(?<=[aeiou])|(?![aeiou])|(?={hostile}))"
    return re.compile(rf"^[x\d]*(?:{short}){heard}|(?:{short})[sx\d]*$")


def offensive_spans(text: str) -> list[tuple[int, int]]:
    """Where in the text each offensive word starts and ends."""
    folded = [
        (place, part)
        for place, character in enumerate(text)
        for part in unicodedata.normalize("NFKD", character).casefold()[:3]
        if unicodedata.category(part) not in _INVISIBLE
    ]
    places = [place for place, _ in folded] + [len(text)]
    plain = "".join(part for _, part in folded)
    return [
        (places[match.start()], max(places[match.end()], places[match.end() - 1] + 1))
        for match in _whole_word().finditer(plain)
        if _is_offensive(match[0]) and not _is_spelling_something_else(match)
    ]


def _is_offensive(found: str) -> bool:
    # A number such as 5417 is not a disguise.
    return found not in _words("innocent") and sum(map(str.isalpha, found)) >= 2


def _is_spelling_something_else(match: re.Match[str]) -> bool:
    """Whether these letters are only part of a word or a list, given a letter at a time."""
    for row in _ROW_OF_LETTERS.finditer(match.string):
        if row.start() <= match.start() and match.end() <= row.end():
            word, spelled = (re.sub("[^a-z]", "", letters[0]) for letters in (match, row))
            if spelled in _words("innocent"):
                return True
            if len(word) > _SHORT_ENOUGH_FOR_CHANCE or word in _words("anywhere"):
                return False
            # A, I and U are words, and do not lengthen the row.
            return not re.fullmatch(f"[aiu]?({word})+[iu]?", spelled)
    return False


def mask(text: str) -> str:
    for start, end in reversed(offensive_spans(text)):
        text = text[:start] + "*" * (end - start) + text[end:]
    return text


def is_offensive_name(name: str) -> bool:
    name = _without_surname(name)
    if offensive_spans(name) or offensive_spans(" ".join(_NAME_PART.findall(name))):
        return True
    rest = _run_together(name)
    for word in _words("innocent") + _words("names"):
        rest = rest.replace(word, "~" * len(word))
    return bool(_at_either_end().search(rest)) or any(
        not any(_falls_across(edges, match) for edges in _readings(name))
        for match in _anywhere().finditer(rest)
    )


def _without_surname(name: str) -> str:
    """Take off a surname that is spelled like a slur, where it follows a given name or a Van."""
    match list(_NAME_PART.finditer(name)):
        case [*_, before, last] if last[0].lower() in _words("surnames"):
            if before[0].lower() in _given_names() or before[0].lower() in _words("particles"):
                return name[: last.start()] + name[last.end() :]
    return name


def _readings(name: str) -> list[list[int]]:
    """Ways to part the name, once run together: as it is written, or after a given name."""
    together = _run_together(name)
    written = [len(_run_together(name[: part.start()])) for part in _NAME_PART.finditer(name)]
    given = [[0, end] for end in range(len(together)) if together[:end] in _given_names()]
    return [[*starts, len(together)] for starts in (written, *given)]


def _falls_across(edges: list[int], match: re.Match[str]) -> bool:
    """Whether it is only the end of one part and the start of the next, as in MargaretArden."""
    start, end = match.span()
    return any(
        first + 1 < start < join < end and match.string[end:last].strip("sxz0123456789")
        for first, join, last in zip(edges, edges[1:], edges[2:], strict=False)
    )


def _run_together(name: str) -> str:
    return re.sub("[._-]", "", name.lower())
