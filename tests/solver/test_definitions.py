import re
import subprocess
import sys

import pytest

from scripts.build_definitions import WORDNET_DIR
from solver import definitions
from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC
from tests.support.server import ROOT

DEFINED = {
    word: text
    for word in current_lexicon(CLASSIC).words
    if (text := definitions.define(word, CLASSIC))
}


def test_definitions():
    meanings = {"apple": "fruit", "chess": "board game", "whale": "mammal", "spore": "reproduct"}
    meanings |= {"cares": "from care:", "boxes": "from box:", "sites": "from site:"}
    assert all(phrase in definitions.define(word, CLASSIC) for word, phrase in meanings.items())
    assert definitions.define("wrote", CLASSIC).startswith("(verb) from write:")
    assert definitions.define("aband", CLASSIC) is definitions.define("bitch", CLASSIC) is None


@pytest.mark.skipif(
    not WORDNET_DIR.is_dir(), reason="WordNet is not installed (Debian: wordnet-base)"
)
def test_the_script_rebuilds_the_committed_definitions(tmp_path):
    script = ROOT / "scripts/build_definitions.py"
    subprocess.run([sys.executable, script, "--out", tmp_path / "built"], check=True)
    assert (tmp_path / "built").read_bytes() == (CLASSIC.folder / definitions.FILE).read_bytes()


def test_every_everyday_word_has_a_definition():
    assert set(current_lexicon(CLASSIC).everyday) - set(DEFINED) == set()


def test_brackets_are_whole():
    assert DEFINED["bagel"].startswith("(noun) (Yiddish) glazed")
    assert [text for text in DEFINED.values() if text.count("(") != text.count(")")] == []


@pytest.mark.parametrize(
    ("word", "phrase"),
    [
        ("hajji", "pilgrimage"),
        ("welsh", "Wales"),
        ("freak", "unexpected event"),
        ("pasta", "dough"),
        ("mutes", "sound"),
        ("dotes", "love"),
        ("clank", "metal"),
        ("noose", "loop"),  # An older daily may have it as its word.
    ],
)
def test_the_ordinary_sense_is_shown(word, phrase):
    assert phrase in DEFINED[word]


def test_no_definition_demeans():
    demeaning = re.compile("stupid person|Eskimo|infidel|senile|street name|contemptible|insane")
    assert [word for word, text in DEFINED.items() if demeaning.search(text)] == []


def test_model_written_definitions_are_kept_apart_and_say_so():
    wordnets = {
        line[:5] for line in (CLASSIC.folder / definitions.FILE).read_text("utf-8").splitlines()
    }
    assert set(definitions.written(CLASSIC.language)) <= set(DEFINED) - wordnets
    sources = [definitions.source_of(word, CLASSIC) for word in ("igloo", "apple", "bitch")]
    assert sources == ["Model-written", "WordNet", None]
