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
    "i": "1!|l\u0456\u0131",
    "k": "\u043a",
    "o": "0\u043e\u03bf",
    "p": "\u0440",
    "s": "5$\u0455",
    "t": "7",
    "u": "v\u03c5",
    "y": "\u0443",
}
_INVISIBLE = frozenset({"Mn", "Me", "Cf"})
# Digits and scripts without spaces do not carry a word on, so they end it.
_NOT_AFTER_A_LETTER = r"(?<![a-z\u00c0-\u052f])"
_NOT_BEFORE_A_LETTER = r"(?![a-z\u00c0-\u052f])"
# Words this short are matched only as they are spelled: players list letters all the time.
_TOO_SHORT_TO_DISGUISE = 3


@cache
def _words(name: str) -> list[str]:
    lists = tomllib.loads((Path(__file__).parent / "data/offensive.toml").read_text("utf-8"))
    entries = lists[name].split()
    return [e.rstrip("+") for e in entries] + [e[:-1] + "s" for e in entries if e.endswith("+")]


def _spellings(word: str) -> str:
    """A pattern for the word with letters swapped for symbols, drawn out, or spaced apart."""
    if len(word.removesuffix("s")) <= _TOO_SHORT_TO_DISGUISE:
        return word.replace("a", "[a@4]")
    classes = [f"[{re.escape(letter + _STAND_INS.get(letter, ''))}]" for letter in word]
    classes[-1] = classes[-1].replace("!", "")  # There it is only an exclamation mark.
    drawn_out = ""
    for place, letter in enumerate(word):
        starred = 0 < place < len(word) - 1
        # Possessive, and once for each run of a letter, so that matching never backtracks far.
        run = f"{classes[place]}{'' if word[place + 1 : place + 2] == letter else '++'}"
        drawn_out += rf"(?:{run}|[*@#])" if starred else run
    return f"{drawn_out}|{r'[ ._*/-]{1,2}'.join(classes)}"


def _any_of(words: list[str]) -> str:
    return "|".join(_spellings(word) for word in sorted(words, key=len, reverse=True))


@cache
def _whole_word() -> re.Pattern[str]:
    words = _any_of(_words("slurs") + _words("profanity"))
    return re.compile(f"{_NOT_AFTER_A_LETTER}(?:{words}){_NOT_BEFORE_A_LETTER}")


@cache
def _anywhere() -> re.Pattern[str]:
    return re.compile(_any_of(_words("anywhere")))


def offensive_spans(text: str) -> list[tuple[int, int]]:
    """Where in the text each offensive word starts and ends."""
    folded = [
        (place, part)
        for place, character in enumerate(text)
        for part in unicodedata.normalize("NFKD", character).casefold()[:3]
        if unicodedata.category(part) not in _INVISIBLE
    ]
    places = [place for place, _ in folded] + [len(text)]
    return [
        (places[match.start()], max(places[match.end()], places[match.end() - 1] + 1))
        for match in _whole_word().finditer("".join(part for _, part in folded))
        if _is_offensive(match[0])
    ]


def _is_offensive(found: str) -> bool:
    # A number such as 5417 is not a disguise.
    return found not in _words("innocent") and sum(map(str.isalpha, found)) >= 2


def mask(text: str) -> str:
    for start, end in reversed(offensive_spans(text)):
        text = text[:start] + "*" * (end - start) + text[end:]
    return text


def is_offensive_name(name: str) -> bool:
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    if offensive_spans(name) or offensive_spans(" ".join(parts)):
        return True
    rest = re.sub("[._-]", "", name.lower())
    for word in _words("innocent"):
        rest = rest.replace(word, "~")
    short = "|".join(_words("at_either_end"))
    return bool(_anywhere().search(rest) or re.search(rf"^[x\d]*({short})|({short})[sx\d]*$", rest))
