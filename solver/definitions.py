"""Short definitions: from a packaged source, by scripts/build_definitions.py, or model-written."""

import tomllib
from functools import cache
from typing import NamedTuple

from solver.lexicon import spelling_of
from solver.word_sets import Language, WordSet

FILE = "definitions.tsv"


class Definition(NamedTuple):
    text: str
    # The credit to show beside it.
    source: str


@cache
def _packaged(word_set: WordSet) -> dict[str, str]:
    path = word_set.folder / FILE
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {word: text for word, _, text in (line.partition("\t") for line in lines)}


@cache
def written(language: Language) -> dict[str, str]:
    path = language.folder / "written.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def define(word: str, word_set: WordSet, spelling: str = "") -> Definition | None:
    """`spelling` is its setter's. With other accents than ours, they may mean another word."""
    if spelling and spelling != spelling_of(word, word_set):
        return None
    if text := written(word_set.language).get(word):
        return Definition(text, "Model-written")
    if text := _packaged(word_set).get(word):
        return Definition(text, word_set.language.definitions)
    return None
