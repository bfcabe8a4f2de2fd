"""How many of the thousand commonest real words each word set accepts. It fails under 97%.

The counts are pyspellchecker's, from film subtitles. The `judge` in a language.toml says which
words are real. Neither has any part in building the lists.
"""

import argparse
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spellchecker import SpellChecker

from solver.lexicon import current_lexicon, obscure_words
from solver.word_sets import LENGTHS, Language, languages, word_set

COMMONEST, BAR = 1000, 0.97
# The count with which pyspellchecker pads its lists with dictionary words.
UNSEEN = 50


def by_list(path: str, words: list[str]) -> Iterable[str]:
    return Path(path).read_text(encoding="utf-8").split()


def by_aspell_with_nouns(code: str, words: list[str]) -> Iterable[str]:
    """Where nouns have capitals as names do, a noun is one that also ends a compound."""
    nouns = {word.lower() for word in by_aspell(code, [word.title() for word in words])}
    endings = {
        noun[place:] for noun in nouns for place in range(3, len(noun)) if noun[:place] in nouns
    }
    return {*by_aspell(code, words), *(nouns & endings)}


def by_aspell(code: str, words: list[str]) -> Iterable[str]:
    command = ["aspell", "--encoding=utf-8", "-d", code, "list"]
    wrong = subprocess.check_output(command, input="\n".join(words), encoding="utf-8")
    return set(words) - set(wrong.split())


def by_simplemma(code: str, words: list[str]) -> Iterable[str]:
    """A word that is also a name is left out, since its count may be the name's."""
    lemmas = DefaultDictionaryFactory().get_dictionary(code)
    return (w for w in words if lemmas.get(w, "").islower() and lemmas.get(w.title(), w).islower())


JUDGES: dict[str, Callable[[str, list[str]], Iterable[str]]] = {
    "list": by_list,
    "aspell-with-nouns": by_aspell_with_nouns,
    "aspell": by_aspell,
    "simplemma": by_simplemma,
}


def real_words(language: Language) -> list[str]:
    """In the game's alphabet, the commonest first."""
    counts = SpellChecker(language=language.code).word_frequency.dictionary
    words = [word for word, count in counts.most_common() if count > UNSEEN and word.isalpha()]
    kind, name = tomllib.loads((language.folder / "language.toml").read_text("utf-8"))["judge"]
    real = set(JUDGES[kind](name, words))
    return list(dict.fromkeys(language.fold(word) for word in words if word in real))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", default=list(languages()))
    parser.add_argument("--missing", action="store_true", help="print the words that are refused")
    options = parser.parse_args()
    shares = []
    for code in options.codes:
        real = real_words(languages()[code])
        for each in (word_set(code, length) for length in LENGTHS):
            commonest = list(filter(each.can_spell, real))[:COMMONEST]
            secrets, obscure = current_lexicon(each), obscure_words(each)
            missing = [word for word in commonest if word not in secrets and word not in obscure]
            shares.append(1 - len(missing) / len(commonest))
            print(f"{each}: {shares[-1]:.1%} of {len(commonest)}", *missing * options.missing)
    if min(shares) < BAR:
        sys.exit(f"A word set accepts under {BAR:.0%}.")


if __name__ == "__main__":
    main()
