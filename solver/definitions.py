"""Short definitions: from a packaged source, by scripts/build_definitions.py, or model-written."""

import tomllib
from functools import cache

from solver.word_sets import Language, WordSet

FILE = "definitions.tsv"


@cache
def _packaged(word_set: WordSet) -> dict[str, str]:
    path = word_set.folder / FILE
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {word: text for word, _, text in (line.partition("\t") for line in lines)}


@cache
def written(language: Language) -> dict[str, str]:
    path = language.folder / "written.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def define(word: str, word_set: WordSet) -> str | None:
    return written(word_set.language).get(word) or _packaged(word_set).get(word)


def source_of(word: str, word_set: WordSet) -> str | None:
    """The credit to show beside a word's definition."""
    if word in written(word_set.language):
        return "Model-written"
    return word_set.language.definitions if word in _packaged(word_set) else None
