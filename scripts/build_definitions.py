"""Rebuild the definitions of some languages, or of all that have a `[glossary]`."""

import re
import sys
import textwrap
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from accounts.profanity import offensive_spans
from scripts.build_words import parse_arguments
from scripts.word_sources import BuildError, packaged_lines
from solver import definitions
from solver.lexicon import Tier, current_lexicon, spelling_of
from solver.word_sets import LENGTHS, Language, WordSet, word_set

WORDNET_DIR = Path("/usr/share/wordnet")
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
# For each part of speech: (ending, what replaces it to give the stem). The first that is a word
# is taken, so CARES comes from CARE and not from CAR.
PLURALS = [("s", ""), ("ies", "y"), ("es", "")]
ENDINGS = {
    "noun": [*PLURALS, ("men", "man")],
    "verb": [*PLURALS, ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "adj": [("er", "e"), ("er", ""), ("est", "e"), ("est", "")],
    "adv": [],
}
# Senses that are insults or sexual slang are passed over, since a game may be a child's.
UNWANTED = re.compile(
    r"\b(offensive (term|name|word|slang)|disparaging term|derogatory|ethnic slur|obscene|vulgar"
    r"|(?<!without )sexual|homosexual|prostitut|mentally"
    r"|subnormal|deranged|unattractive|promiscuous|woman who|opposite sex|seductive|senile"
    r"|stupid (\w+ )?(person|fool)|is stupid|as stupid|not very (bright|intelligent)"
    r"|insignificant student|contemptible|uncouth|street names?|Eskimo|Moslem|infidel)"
)
# WordNet's own classes of sense.
ANIMAL, PERSON, SUBSTANCE = "05", "18", "27"
LONGEST = 110


class Meaning(NamedTuple):
    # The word's own senses come before its stem's, and then the more used.
    rank: tuple[bool, int]
    kind: str
    label: str
    text: str


def closed(text: str) -> str:
    """The text up to a bracket that it never closes, with no punctuation left hanging."""
    opened = []
    for place, character in enumerate(text):
        if character == "(":
            opened.append(place)
        elif character == ")" and opened:
            opened.pop()
    return text[: opened[0] if opened else None].strip(" ,;:")


class WordNetFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # How often each (lemma, part, sense number) was tagged in WordNet's sample of real text.
        self.uses: Counter[tuple[str, str, int]] = Counter()
        for key, sense, count in map(str.split, self._lines("cntlist.rev")):
            lemma, _, rest = key.partition("%")
            part = next(name for name, digits in PARTS.items() if rest[0] in digits)
            self.uses[lemma, part, int(sense)] += int(count)
        self.synsets = {(p, line[:8]): line for p in PARTS for line in self._lines(f"data.{p}")}
        self.senses: dict[tuple[str, str], list[str]] = {}
        self.irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for part in PARTS:
            for fields in map(str.split, self._lines(f"index.{part}")):
                self.senses[fields[0], part] = fields[-int(fields[2]) :]
            for form, *stems in map(str.split, self._lines(f"{part}.exc")):
                self.irregular[form, part] += stems

    def _lines(self, name: str) -> list[str]:
        lines = (self.folder / name).read_text(encoding="utf-8").splitlines()
        return [line for line in lines if not line.startswith(" ")]  # Those are the licence.

    def lemmas(self, word: str, part: str) -> list[str]:
        stems = [word.removesuffix(end) + new for end, new in ENDINGS[part] if word.endswith(end)]
        known = [stem for stem in stems if any((stem, other) in self.senses for other in PARTS)]
        return [word, *self.irregular[word, part], *known[:1]]

    def meanings(self, word: str) -> Iterator[Meaning]:
        for part in PARTS:
            for lemma in self.lemmas(word, part):
                for number, offset in enumerate(self.senses.get((lemma, part), []), start=1):
                    head, _, gloss = self.synsets[part, offset].partition(" | ")
                    text = closed(gloss.partition('"')[0])  # Examples follow in quotes.
                    is_a_name = not re.search(rf" {lemma}(\(\w+\))? ", head)
                    if is_a_name or not text or UNWANTED.search(text) or offensive_spans(text):
                        continue
                    label = f"({part}.)" if part in {"adj", "adv"} else f"({part})"
                    label += "" if lemma == word else f" from {lemma}:"
                    uses = self.uses[lemma, part, number]
                    # A plural's own sense is often an obscure one, unless it has been seen in use.
                    is_own = lemma == word and (uses > 0 or not word.endswith("s"))
                    yield Meaning((is_own, uses), head.split()[1], label, text)


def choose(meanings: list[Meaning]) -> str:
    """The most used meaning."""
    best = max(meanings, key=lambda meaning: meaning.rank)
    # A WHALE is an animal before it is a large person, and an OTTER before it is a fur.
    if best.kind in {PERSON, SUBSTANCE}:
        best = next((meaning for meaning in meanings if meaning.kind == ANIMAL), best)
    return f"{best.label} {shortened(best.text)}"


def shortened(whole: str) -> str:
    first = re.split(r";(?![^(]*\))", whole)[0].rstrip()  # Not at a semicolon within brackets.
    text = first if len(first) >= LONGEST // 3 else whole
    if len(text) > LONGEST:
        text = closed(textwrap.shorten(text, LONGEST - 1, placeholder="")) + "…"
    return text


# From a spelling and a phrase of the sense that is wanted to its definition, or to "".
Definer = Callable[[str, str], str]


class Glossary(msgspec.Struct, tag_field="kind", tag=str.lower, forbid_unknown_fields=True):
    """The `[glossary]` of a language.toml."""

    # The digit of the last tier whose words are defined.
    rarest: Tier


class Wordnet(Glossary):
    def definer(self, language: Language) -> Definer:
        if not (WORDNET_DIR / "data.noun").exists():
            raise BuildError(
                f"No WordNet in {WORDNET_DIR}. On Debian: apt-get install wordnet-base"
            )
        wordnet = WordNetFiles(WORDNET_DIR)

        def define(spelling: str, wanted: str) -> str:
            meanings = [m for m in wordnet.meanings(language.fold(spelling)) if wanted in m.text]
            return choose(meanings) if meanings else ""

        return define


class Glosses(Glossary):
    """A Python package's file of lines: a word, a tab, and its senses with " | " between them."""

    package: str
    path: str
    # Matches the senses to pass over. So is any that holds one of the language's crude words.
    skip: str

    def definer(self, language: Language) -> Definer:
        glosses = dict(line.split("\t") for line in packaged_lines(self.package, self.path))
        curation = read_toml(language, "curation.toml")
        crude = set(f"{curation['slurs']} {curation['crude']}".lower().split())

        def is_fit(sense: str) -> bool:
            words = re.findall(r"\w+", sense.lower())
            return bool(words) and crude.isdisjoint(words) and not re.search(self.skip, sense)

        def define(spelling: str, wanted: str) -> str:
            senses = [sense for sense in glosses.get(spelling, "").split(" | ") if wanted in sense]
            first = next((sense for sense in senses if wanted or is_fit(sense)), "")
            # A lone letter at the start is left from a label, and remarks follow a dash.
            return shortened(closed(re.sub(r"^[A-Za-z] | — .*", "", first)))

        return define


def read_toml(language: Language, name: str) -> dict[str, Any]:
    path = language.folder / name
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def build(language: Language) -> Iterator[tuple[WordSet, list[str]]]:
    """Each word set's lines, if the language has a glossary."""
    if not (table := read_toml(language, "language.toml").get("glossary")):
        return
    glossary: Wordnet | Glosses = msgspec.convert(table, Wordnet | Glosses)
    define, senses = glossary.definer(language), read_toml(language, "senses.toml")
    for words in (word_set(language.code, length) for length in LENGTHS):
        lexicon, lines = current_lexicon(words), []
        for word, tier in zip(lexicon.words, lexicon.tiers, strict=True):
            wanted = senses.get(word)
            if word in definitions.written(language) or wanted == "":
                continue
            if tier <= glossary.rarest or wanted:
                if text := define(spelling_of(word, words), wanted or ""):
                    lines.append(f"{word}\t{text}\n")
                elif wanted:
                    raise BuildError(f"No sense of {word} holds {wanted!r}")
        yield words, lines


def main() -> None:
    chosen, out = parse_arguments(__doc__)
    for language in chosen:
        try:
            for words, lines in build(language):
                folder = out / language.code / str(words.length)
                folder.mkdir(parents=True, exist_ok=True)
                (folder / definitions.FILE).write_bytes("".join(lines).encode())
                print(f"{words}: {len(lines)} definitions")
        except (BuildError, msgspec.ValidationError) as error:
            sys.exit(f"{language.code}: {error}")


if __name__ == "__main__":
    main()
