"""A reader for each kind of packaged word list that a language.toml can name."""

import csv
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from importlib import metadata
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import msgspec
import wordfreq

from solver.lexicon import Tier
from solver.spelling import normalise
from solver.word_sets import LENGTHS

SCOWL_DIR = Path("/usr/share/dict/scowl")
HUNSPELL_DIR = Path("/usr/share/hunspell")
LONGEST = max(LENGTHS)
# OpenCorpora's tags for the names of people, places, organisations and brands.
NAME_TAGS = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}


class BuildError(Exception):
    """The sources, or our choices on top of them, cannot make a sound list."""


class Entry(NamedTuple):
    spelling: str
    # Its dictionary form, if the source says.
    lemma: str = ""
    # The best that its source thinks of it.
    tier: Tier = Tier.FAMILIAR
    is_name: bool = False


def packaged_lines(package: str, path: str) -> list[str]:
    """The lines of a file in a Python package, which is not imported."""
    try:
        data = Path(str(metadata.distribution(package).locate_file(path))).read_bytes()
    except metadata.PackageNotFoundError:
        raise BuildError(f"{package} is not installed: pip install -e '.[words]'") from None
    return (gzip.decompress(data) if path.endswith(".gz") else data).decode().splitlines()


class Reader(msgspec.Struct, tag_field="kind", tag=str.lower, forbid_unknown_fields=True):
    pass


class Scowl(Reader):
    """English lists, graded by "size": a larger size adds rarer words."""

    familiar_size: int
    rare_size: int

    def entries(self) -> Iterator[Entry]:
        sizes = read_scowl(SCOWL_DIR)
        if not sizes:
            raise BuildError(f"No SCOWL lists in {SCOWL_DIR}. On Debian: apt-get install scowl")
        non_words = self._non_words()
        for word, size in sizes.items():
            if size <= self.rare_size:
                yield Entry(word, tier=Tier.FAMILIAR if size <= self.familiar_size else Tier.RARE)
            elif normalise(word) not in non_words:
                yield Entry(word, tier=Tier.OBSCURE)

    def _non_words(self) -> set[str]:
        """Well-known names, contractions and numerals, which the last size holds as words too."""
        return {
            normalise(entry).replace("'", "")
            for kind in ("upper", "proper-names", "contractions", "roman-numerals")
            for path in SCOWL_DIR.glob(f"*-{kind}.*")
            if int(path.suffix[1:]) <= self.familiar_size
            for entry in path.read_text(encoding="utf-8").split()
            if kind == "contractions" or not entry.endswith("'s")
        }


def read_scowl(folder: Path) -> dict[str, int]:
    """Map each lower-case word, in every spelling variant, to the smallest size that has it."""
    sizes: dict[str, int] = {}
    for path in folder.glob("*-words.*"):
        size = int(path.suffix[1:])
        for word in path.read_text(encoding="utf-8").split():
            if word.islower() and word.isalpha():
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


class Affix(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]
    # The flags of the form that it makes.
    flags: frozenset[str]
    # Whether a prefix and a suffix may both be added.
    combines: bool


class Affixes:
    """A Hunspell .aff file, less the rules that add anything but small letters."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        named = re.search(rb"SET (\S+)", data)
        self.encoding = named[1].decode() if named else "latin-1"
        rows = [line.split() for line in data.decode(self.encoding).splitlines()]
        self.settings = {row[0]: row[1] for row in rows if len(row) > 1}
        # The flags of what cannot stand alone.
        self.bound = {self.settings.get(name, "") for name in ("NEEDAFFIX", "ONLYINCOMPOUND")}
        self.aliases = [row[1] for row in rows if row[:1] == ["AF"]]
        self.rules: dict[tuple[str, str], list[Affix]] = defaultdict(list)
        combines: dict[tuple[str, str], bool] = {}
        for kind, flag, strip, added, *rest in (r for r in rows if r[:1] in (["PFX"], ["SFX"])):
            if (kind, flag) not in combines:  # A flag's first row is its heading.
                combines[kind, flag] = strip == "Y"
                continue
            add, _, flags = added.partition("/")
            strip, add = strip.removeprefix("0"), add.removeprefix("0")
            if not add or (add.isalpha() and add.islower()):
                wanted = (rest[0] if rest else ".").replace("-", r"\-")
                condition = re.compile(f"^{wanted}" if kind == "PFX" else f"{wanted}$")
                rule = Affix(strip, add, condition, self.flags(flags), combines[kind, flag])
                self.rules[kind, flag].append(rule)

    def flags(self, text: str) -> frozenset[str]:
        text = self.aliases[int(text)] if text and self.aliases else text
        pattern = {"long": "..", "num": r"\d+"}.get(self.settings.get("FLAG", ""), ".")
        return frozenset(re.findall(pattern, text))

    def forms(self, stem: str, flags: frozenset[str]) -> Iterator[tuple[str, str]]:
        """Each form of an entry, with its dictionary form."""
        yield from ((form, stem) for form, _ in self._inflected(stem, flags))
        for rule in self._rules("PFX", flags):
            if stem.startswith(rule.strip) and rule.condition.search(stem):
                lemma = rule.add + stem.removeprefix(rule.strip)
                for form, combines in self._inflected(stem, flags - self.bound | rule.flags):
                    if form == stem or (combines and rule.combines):
                        yield rule.add + form.removeprefix(rule.strip), lemma

    def _inflected(self, stem: str, flags: frozenset[str]) -> list[tuple[str, bool]]:
        """The stem with up to two suffixes, and whether each may take a prefix too."""
        once = list(self._suffixed(stem, flags))
        twice = [made for form, rule in once for made in self._suffixed(form, rule.flags)]
        forms = [(form, r.combines) for form, r in once + twice if not r.flags & self.bound]
        return forms if flags & self.bound else [*forms, (stem, True)]

    def _rules(self, kind: str, flags: frozenset[str]) -> list[Affix]:
        return [rule for flag in flags for rule in self.rules.get((kind, flag), [])]

    def _suffixed(self, stem: str, flags: frozenset[str]) -> Iterator[tuple[str, Affix]]:
        for rule in self._rules("SFX", flags):
            if stem.endswith(rule.strip):
                form = stem.removesuffix(rule.strip) + rule.add
                if len(form) <= LONGEST and rule.condition.search(stem):
                    yield form, rule


class Hunspell(Reader):
    """A spelling dictionary, with its affixes expanded. An entry with a capital is a name."""

    # Its name in Hunspell's folder, or its path, without ".dic".
    dictionary: str
    # Matches the lines that are not words, such as abbreviations and the symbols of units.
    skip: str = "^$"

    def entries(self) -> Iterator[Entry]:
        path = HUNSPELL_DIR / f"{self.dictionary}.dic"
        if not path.exists():
            raise BuildError(f"There is no {path}. Install its Hunspell dictionary.")
        affixes, skip = Affixes(path.with_suffix(".aff")), re.compile(self.skip)
        for line in path.read_text(affixes.encoding).splitlines()[1:]:
            # Notes on grammar may follow, after a tab or as in " po:noun".
            stem, _, text = re.split(r"\t| \w\w:", line)[0].strip().partition("/")
            flags = affixes.flags(text)
            if stem.istitle():
                yield Entry(stem, is_name=True)
            elif (
                stem.isalpha()
                and stem.islower()
                and affixes.settings.get("FORBIDDENWORD") not in flags
                and not skip.search(line)
            ):
                # An entry with no affixes is often an irregular form of another.
                yield from starmap(Entry, affixes.forms(stem, flags)) if flags else [Entry(stem)]


class Headwords(Reader):
    """A Python package's file, each line of which begins with a word. A capital rules one out."""

    package: str
    path: str
    skip: str = "^$"

    def entries(self) -> Iterator[Entry]:
        skip = re.compile(self.skip)
        for line in packaged_lines(self.package, self.path):
            word = line.partition("\t")[0]
            if word.islower() and not skip.search(line):
                yield Entry(word)


class Table(Reader):
    """A Python package's CSV file: a row for each dictionary form, which its first column holds."""

    package: str
    path: str
    # Matches the headings of the columns that hold forms.
    columns: str
    # These match a row's first two columns, joined by a comma.
    names: str = "^$"
    skip: str = "^$"

    def entries(self) -> Iterator[Entry]:
        headings, *rows = csv.reader(packaged_lines(self.package, self.path))
        places = [place for place, text in enumerate(headings) if re.search(self.columns, text)]
        for row in rows:
            if not re.search(self.skip, start := ",".join(row[:2])):
                is_name = bool(re.search(self.names, start))
                for form in {row[place] for place in places}:
                    yield Entry(form, row[0], is_name=is_name)


class Pymorphy(Reader):
    """The words in use that pymorphy's dictionary knows. Many are odd, so they are only guessed."""

    language: str

    def entries(self) -> Iterator[Entry]:
        from pymorphy3 import MorphAnalyzer  # Only some languages need it, so the tests do without.

        analyser = MorphAnalyzer(lang=self.language)
        short = (word for word in wordfreq.iter_wordlist(self.language) if len(word) <= LONGEST)
        for word in filter(analyser.word_is_known, short):
            for reading in analyser.parse(word):
                if reading.is_known and reading.tag.grammemes.isdisjoint({"Abbr", "Init", "Erro"}):
                    is_name = not reading.tag.grammemes.isdisjoint(NAME_TAGS)
                    yield Entry(reading.word, reading.normal_form, Tier.OBSCURE, is_name)


AnyReader = Scowl | Hunspell | Headwords | Table | Pymorphy
