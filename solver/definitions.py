"""Short definitions: from WordNet, by scripts/build_definitions.py, or else model-written."""

import tomllib
from functools import cache

from solver.lexicon import DATA_DIR

PATH = DATA_DIR / "definitions.tsv"


@cache
def _definitions() -> dict[str, str]:
    lines = PATH.read_text(encoding="utf-8").splitlines()
    return {word: text for word, _, text in (line.partition("\t") for line in lines)}


@cache
def written() -> dict[str, str]:
    return tomllib.loads((DATA_DIR / "written.toml").read_text(encoding="utf-8"))


def define(word: str) -> str | None:
    return written().get(word) or _definitions().get(word)


def source_of(word: str) -> str | None:
    """The credit to show beside a word's definition."""
    if word in written():
        return "Model-written"
    return "WordNet" if word in _definitions() else None
