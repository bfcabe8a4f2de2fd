"""Rebuild the word lists of some languages, or of all, as docs/languages.md describes.

Each is made from the `[source]` of its language.toml, its dealt.txt and its curation.toml.
"""

import argparse
import gzip
import sys
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import msgspec
import wordfreq

from scripts.word_sources import LONGEST, AnyReader, BuildError, Entry
from solver.lexicon import Tier
from solver.word_sets import DATA_DIR, LENGTHS, Language, languages

# In one word set. The solver's time and memory grow with these.
MOST_SECRETS, MOST_FAMILIAR = 12_000, 3_000
SHORT = 4
# On the Zipf scale, where 1 is a factor of ten.
FAVOUR = 1.3


class Source(msgspec.Struct, forbid_unknown_fields=True):
    """The `[source]` of a language.toml."""

    lists: list[AnyReader]
    # wordfreq's code for the language.
    frequencies: str
    familiar_zipf: float = 3.0
    rare_zipf: float = 1.0
    # Names and abbreviations swell the counts of short words. So a short one is familiar only if it
    # is a form of a dealt word, or is this frequent.
    short_zipf: float = 4.0
    # A word that is as frequent in one of these languages is probably on loan, or a name.
    foreign: list[str] = []
    # simplemma's code for the language, if the lists do not tie every form to its dictionary form.
    lemmas: str = ""
    # Letters that writers often replace, so that the frequencies undercount the proper spelling.
    favoured: str = ""


class Curation(msgspec.Struct, forbid_unknown_fields=True):
    """A curation.toml. Each field is words with spaces between them."""

    added: str = ""
    added_obscure: str = ""
    not_words: str = ""
    unfamiliar: str = ""
    slurs: str = ""
    crude: str = ""
    hurtful: str = ""
    spared: str = ""


@dataclass
class Word:
    """All that folds to one word of the game's alphabet."""

    # Each of its spellings, with its dictionary forms in lower case, where they are known.
    lemmas: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    tier: Tier = Tier.OBSCURE
    spelling: str = ""
    zipf: float = 0


@cache
def _frequencies(code: str) -> dict[str, float]:
    return wordfreq.get_frequency_dict(code)


def zipf(spelling: str, code: str) -> float:
    frequency = _frequencies(code).get(spelling.casefold())
    return round(wordfreq.freq_to_zipf(frequency), 2) if frequency else 0


class Build:
    def __init__(
        self, language: Language, source: Source, curation: Curation, dealt: list[str]
    ) -> None:
        self.language, self.source, self.curation = language, source, curation
        self.dealt = {language.fold(spelling): spelling for spelling in dealt}
        if len(self.dealt) < len(dealt):
            _refuse("Dealt words fold together", set(dealt) - set(self.dealt.values()))
        self.dealt_lemmas = set(map(str.lower, dealt))
        self.words: dict[str, Word] = defaultdict(Word)
        self.names: set[str] = set()

    def run(self) -> dict[int, dict[str, Word]]:
        """The words of each length."""
        self._read()
        self._curate()
        self._deal()
        sets = {n: {t: w for t, w in sorted(self.words.items()) if len(t) == n} for n in LENGTHS}
        for words in sets.values():
            self._rank(words)
        secrets = "".join(text for text, word in self.words.items() if word.tier != Tier.OBSCURE)
        _refuse("Letters are in no word", set(self.language.letters) - set(secrets))
        return sets

    def _zipf(self, spelling: str) -> float:
        return zipf(spelling, self.source.frequencies)

    def _folded(self, listed: str) -> set[str]:
        return set(map(self.language.fold, listed.split()))

    def _entries(self) -> Iterator[Entry]:
        for reader in self.source.lists:
            yield from reader.entries()
        curation = self.curation
        yield from (Entry(word, tier=Tier.RARE) for word in curation.added.split())
        # Spelling dictionaries leave out much that is crude, which players may use all the same.
        guesses = f"{curation.added_obscure} {curation.crude} {curation.hurtful}"
        yield from (Entry(word, tier=Tier.OBSCURE) for word in guesses.split())

    def _read(self) -> None:
        letters = set(self.language.letters)
        for spelling, lemma, tier, is_name in self._entries():
            if len(spelling) > LONGEST or not spelling.isalpha():
                continue
            if not unicodedata.is_normalized("NFKC", spelling):  # As with a raised letter.
                continue
            text = self.language.fold(spelling)
            if is_name:
                self.names.add(text)
            elif len(text) in LENGTHS and letters.issuperset(text):
                word = self.words[text]
                word.tier = min(word.tier, tier)
                word.lemmas[spelling].update([lemma.lower()] if lemma else [])
        for text, word in self.words.items():
            word.zipf = max(map(self._zipf, {text, *word.lemmas}))
            word.spelling = self._best_spelling(word)

    def _best_spelling(self, word: Word) -> str:
        """The commonest; then a form of a dealt word; then the one without a capital."""

        def merit(spelling: str) -> tuple[float, bool, str]:
            favour = FAVOUR * any(letter in spelling for letter in self.source.favoured)
            return self._zipf(spelling) + favour, self._is_of_dealt(word, spelling), spelling

        spellings = list(word.lemmas)
        return max(spellings, key=merit) if len(spellings) > 1 else spellings[0]

    def _lemmas(self, word: Word, spelling: str) -> set[str]:
        lemmas = word.lemmas[spelling]
        if self.source.lemmas and not lemmas:
            import simplemma  # Only some languages need it, so the tests do without.

            return {simplemma.lemmatize(spelling, self.source.lemmas).lower()}
        return lemmas

    def _is_of_dealt(self, word: Word, spelling: str) -> bool:
        return not self.dealt_lemmas.isdisjoint(self._lemmas(word, spelling))

    def _curate(self) -> None:
        curation = self.curation
        slurs = set(curation.slurs.lower().split())
        listed = slurs | set(f"{curation.crude} {curation.hurtful}".lower().split())
        _refuse("Dealt words are crude", listed & self.dealt_lemmas)
        for text in self._folded(f"{curation.slurs} {curation.not_words}"):
            self.words.pop(text, None)
        crude = self._folded(f"{curation.crude} {curation.hurtful}")
        spared = self._folded(curation.spared) | set(self.dealt)
        for text, word in list(self.words.items()):
            lemmas = set() if text in spared else self._lemmas(word, word.spelling)
            # A form that several words share belongs to the commonest.
            owner = max(sorted(lemmas), key=self._zipf, default="")
            if lemmas and lemmas <= slurs:
                del self.words[text]
            elif (text in crude or owner in listed) and word.tier != Tier.OBSCURE:
                word.tier = Tier.CRUDE

    def _deal(self) -> None:
        lacking = set()
        for text, spelling in self.dealt.items():
            word = self.words.get(text, Word())
            if spelling.lower() in map(str.lower, word.lemmas):
                word.tier, word.spelling = Tier.EVERYDAY, spelling
            else:
                lacking.add(spelling)
        _refuse("Dealt words are in neither the source nor `added`", lacking)

    def _rank(self, words: dict[str, Word]) -> None:
        """Give the commonest words the places that there are in each tier."""
        unfamiliar = self._folded(self.curation.unfamiliar) | self.names
        secrets, familiar = sum(word.tier == Tier.EVERYDAY for word in words.values()), 0
        for text, word in sorted(words.items(), key=lambda pair: -pair[1].zipf):
            if word.tier in (Tier.EVERYDAY, Tier.OBSCURE):
                continue
            if word.zipf < self.source.rare_zipf or secrets >= MOST_SECRETS:
                word.tier = Tier.OBSCURE
            elif word.tier == Tier.FAMILIAR and (
                familiar >= MOST_FAMILIAR or text in unfamiliar or not self._is_known(text, word)
            ):
                word.tier = Tier.RARE
            secrets += word.tier != Tier.OBSCURE
            familiar += word.tier == Tier.FAMILIAR

    def _is_known(self, text: str, word: Word) -> bool:
        source = self.source
        is_doubtful = len(text) <= SHORT and not self._is_of_dealt(word, word.spelling)
        least = source.short_zipf if is_doubtful else source.familiar_zipf
        return word.zipf >= least and all(zipf(text, code) < word.zipf for code in source.foreign)


def _refuse(fault: str, found: set[str]) -> None:
    if found:
        raise BuildError(f"{fault}: {' '.join(sorted(found))}")


def build(language: Language, folder: Path) -> dict[int, dict[str, Word]]:
    """Build from the inputs in this folder."""

    def read(name: str) -> str:
        return unicodedata.normalize("NFC", (folder / name).read_text(encoding="utf-8"))

    source = msgspec.convert(tomllib.loads(read("language.toml")).get("source"), Source)
    curation = msgspec.convert(tomllib.loads(read("curation.toml")), Curation)
    return Build(language, source, curation, read("dealt.txt").split()).run()


def write(words: dict[str, Word], folder: Path) -> None:
    secrets = "".join(
        f"{text}\t{word.tier:d}" + ("\n" if word.spelling == text else f"\t{word.spelling}\n")
        for text, word in words.items()
        if word.tier != Tier.OBSCURE
    )
    obscure = "".join(f"{text}\n" for text, word in words.items() if word.tier == Tier.OBSCURE)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "words.tsv").write_bytes(secrets.encode())
    (folder / "obscure.txt.gz").write_bytes(gzip.compress(obscure.encode(), mtime=0))


def parse_arguments(description: str) -> tuple[list[Language], Path]:
    """The languages to build, and where to write."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("codes", nargs="*", metavar="CODE", help=", ".join(languages()))
    parser.add_argument("--out", type=Path, default=DATA_DIR, help="where to write")
    options = parser.parse_args()
    if unknown := set(options.codes) - set(languages()):
        parser.error(f"there is no language.toml for {', '.join(sorted(unknown))}")
    return [languages()[code] for code in options.codes or languages()], options.out


def main() -> None:
    chosen, out = parse_arguments(__doc__)
    for language in chosen:
        code = language.code
        try:
            sets = build(language, language.folder)
        except (BuildError, OSError, msgspec.ValidationError, tomllib.TOMLDecodeError) as error:
            sys.exit(f"{code}: {error}")
        for length, words in sets.items():
            write(words, out / code / str(length))
            counts = sorted(Counter(word.tier for word in words.values()).items())
            print(f"{code}-{length}:", ", ".join(f"{n} {tier.name.lower()}" for tier, n in counts))


if __name__ == "__main__":
    main()
