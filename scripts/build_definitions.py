"""Rebuild solver/data/definitions.tsv from WordNet 3.0 (Debian's `wordnet-base` package)."""

import argparse
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from accounts.language import offensive_spans
from solver import definitions
from solver.lexicon import Tier, current_lexicon

WORDNET_DIR = Path("/usr/share/wordnet")
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
# For each part of speech: (ending, what replaces it to give the stem).
ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "verb": [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
    "adj": [("er", "e"), ("er", ""), ("est", "e"), ("est", "")],
    "adv": [],
}
# Senses that are insults or sexual slang are passed over, since a game may be a child's.
UNWANTED = re.compile("offensive|disparag|derogat|slur|obscene|vulgar|sexual|homosexual|prostitut")
LONGEST = 110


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
        return [word, *self.irregular[word, part], *stems]

    def meanings(self, word: str) -> Iterator[tuple[tuple[bool, int], str]]:
        """Each usable meaning, with a rank: the word's own before its stem's, then by use."""
        for part in PARTS:
            for lemma in self.lemmas(word, part):
                for number, offset in enumerate(self.senses.get((lemma, part), []), start=1):
                    head, _, gloss = self.synsets[part, offset].partition(" | ")
                    is_a_name = not re.search(rf" {lemma}(\(\w+\))? ", head)
                    if is_a_name or UNWANTED.search(gloss) or offensive_spans(gloss):
                        continue
                    text = re.split(r'[;:]| ?"', gloss)[0].strip(" ,")
                    label = f"({part}.)" if part in {"adj", "adv"} else f"({part})"
                    label += "" if lemma == word else f" from {lemma}:"
                    uses = self.uses[lemma, part, number]
                    # A plural's own sense is often an obscure one, unless it has been seen in use.
                    is_own = lemma == word and (uses > 0 or not word.endswith("s"))
                    if text:
                        yield (
                            (is_own, uses),
                            f"{label} {textwrap.shorten(text, LONGEST, placeholder='…')}",
                        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=WORDNET_DIR)
    parser.add_argument("--out", type=Path, default=definitions.PATH)
    options = parser.parse_args()
    if not (options.wordnet / "data.noun").exists():
        sys.exit(f"No WordNet in {options.wordnet}. On Debian: apt-get install wordnet-base")
    wordnet, lexicon = WordNet(options.wordnet), current_lexicon()
    lines = [
        f"{word}\t{max(meanings, key=lambda meaning: meaning[0])[1]}\n"
        for word, tier in zip(lexicon.words, lexicon.tiers, strict=True)
        if tier != Tier.CRUDE and (meanings := list(wordnet.meanings(word)))
    ]
    options.out.write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines)} definitions")


if __name__ == "__main__":
    main()
