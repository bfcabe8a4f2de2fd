"""Rebuild the word lists in solver/data from SCOWL, wordfreq and curation.toml.

Needs Debian's `scowl` package and the project's `dev` extra.
"""

import argparse
import re
import sys
import tomllib
from pathlib import Path

from wordfreq import zipf_frequency

from solver.spelling import normalise
from solver.word_sets import CLASSIC, DATA_DIR

SCOWL_DIR = Path("/usr/share/dict/scowl")
OBSCURE_SIZE = 95
ACCEPTED_SIZE = 80
FAMILIAR_SIZE = 50
FAMILIAR_ZIPF = 2.5
# (ending, what replaces it to give the stem)
INFLECTIONS = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")]
INFLECTIONS += [("ed", ""), ("ed", "e"), ("ied", "y"), ("pped", "p")]


def read_scowl(folder: Path, largest: int = ACCEPTED_SIZE) -> dict[str, int]:
    """Map each lower-case word, in every spelling variant, to the smallest size that has it."""
    sizes: dict[str, int] = {}
    for path in folder.glob("*-words.*"):
        size = int(path.suffix[1:])
        for entry in path.read_text(encoding="utf-8").split():
            word = normalise(entry)
            if size <= largest and entry.islower() and re.fullmatch("[a-z]+", word):
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def read_non_words(folder: Path) -> set[str]:
    """Well-known names, contractions and numerals, which SCOWL's last size holds as words too."""
    return {
        normalise(entry).replace("'", "")
        for kind in ("upper", "proper-names", "contractions", "roman-numerals")
        for path in folder.glob(f"*-{kind}.*")
        if int(path.suffix[1:]) <= FAMILIAR_SIZE
        for entry in path.read_text(encoding="utf-8").split()
        if kind == "contractions" or not entry.endswith("'s")
    }


def is_inflected(word: str, sizes: dict[str, int]) -> bool:
    return any(
        word.endswith(ending) and word.removesuffix(ending) + stem_ending in sizes
        for ending, stem_ending in INFLECTIONS
    )


def build(sizes: dict[str, int], curation: dict[str, set[str]]) -> dict[str, set[str]]:
    scowl = {word for word in sizes if len(word) == CLASSIC.length}
    accepted = (scowl | curation["added"]) - curation["slurs"]
    crude = accepted & (curation["crude"] | curation.get("hurtful", set()))
    polite = accepted - crude
    frequent = {
        word
        for word in polite & scowl
        if sizes[word] <= FAMILIAR_SIZE and zipf_frequency(word, "en") >= FAMILIAR_ZIPF
    }
    plain = {word for word in frequent if not is_inflected(word, sizes)}
    everyday = (plain - curation["not_everyday"]) | (curation["also_everyday"] & polite)
    return {
        "accepted": accepted,
        "everyday": everyday,
        "familiar": frequent - everyday,
        "crude": crude,
    }


def build_obscure(folder: Path, accepted: set[str], curation: dict[str, set[str]]) -> set[str]:
    scowl = {word for word in read_scowl(folder, OBSCURE_SIZE) if len(word) == CLASSIC.length}
    words = (scowl - read_non_words(folder)) | curation["added_obscure"]
    return words - accepted - curation["slurs"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=SCOWL_DIR, help="SCOWL's folder of lists")
    parser.add_argument("--out", type=Path, default=DATA_DIR, help="where to write")
    options = parser.parse_args()
    sizes = read_scowl(options.scowl)
    if not sizes:
        sys.exit(f"No SCOWL lists in {options.scowl}. On Debian: apt-get install scowl")
    choices = tomllib.loads((DATA_DIR / "curation.toml").read_text(encoding="utf-8"))
    curation = {name: set(words.split()) for name, words in choices.items()}
    lists = build(sizes, curation)
    lists["obscure"] = build_obscure(options.scowl, lists["accepted"], curation)
    for name, words in lists.items():
        text = "".join(f"{word}\n" for word in sorted(words))
        (options.out / f"{name}.txt").write_text(text, encoding="utf-8")
        print(f"{name}: {len(words)} words")


if __name__ == "__main__":
    main()
