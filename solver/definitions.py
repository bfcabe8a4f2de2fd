"""Short definitions, from WordNet. scripts/build_definitions.py makes the file."""

from functools import cache

from solver.lexicon import DATA_DIR

PATH = DATA_DIR / "definitions.tsv"


@cache
def _definitions() -> dict[str, str]:
    lines = PATH.read_text(encoding="utf-8").splitlines()
    return {word: text for word, _, text in (line.partition("\t") for line in lines)}


def define(word: str) -> str | None:
    return _definitions().get(word)
