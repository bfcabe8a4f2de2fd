"""Rebuild solver/data/definitions.tsv from WordNet 3.0 (Debian's `wordnet-base` package)."""

import argparse
import re
import sys
import textwrap
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from accounts.profanity import offensive_spans
from solver import definitions
from solver.lexicon import Tier, current_lexicon
from solver.word_sets import CLASSIC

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


class WordNet:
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


def choose(meanings: list[Meaning], wanted: str) -> str:
    """The most used meaning, or else the one that has the wanted phrase."""
    meanings = [meaning for meaning in meanings if wanted in meaning.text]
    best = max(meanings, key=lambda meaning: meaning.rank)
    # A WHALE is an animal before it is a large person, and an OTTER before it is a fur.
    if best.kind in {PERSON, SUBSTANCE}:
        best = next((meaning for meaning in meanings if meaning.kind == ANIMAL), best)
    first = re.split(r";(?![^(]*\))", best.text)[0]  # Not at a semicolon within brackets.
    text = first if len(first) >= LONGEST // 3 else best.text
    if len(text) > LONGEST:
        text = closed(textwrap.shorten(text, LONGEST - 1, placeholder="")) + "…"
    return f"{best.label} {text}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=WORDNET_DIR)
    parser.add_argument("--out", type=Path, default=CLASSIC.folder / definitions.FILE)
    options = parser.parse_args()
    if not (options.wordnet / "data.noun").exists():
        sys.exit(f"No WordNet in {options.wordnet}. On Debian: apt-get install wordnet-base")
    wordnet, lexicon = WordNet(options.wordnet), current_lexicon(CLASSIC)
    senses = tomllib.loads((CLASSIC.language.folder / "senses.toml").read_text(encoding="utf-8"))
    lines = [
        f"{word}\t{choose(meanings, senses.get(word, ''))}\n"
        for word, tier in zip(lexicon.words, lexicon.tiers, strict=True)
        if (tier != Tier.CRUDE or word in senses)
        and word not in definitions.written(CLASSIC.language)
        and senses.get(word) != ""
        and (meanings := list(wordnet.meanings(word)))
    ]
    options.out.write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines)} definitions")


if __name__ == "__main__":
    main()
