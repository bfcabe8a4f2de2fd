import re
import subprocess
import sys

import pytest

from scripts.build_words import SCOWL_DIR
from solver.lexicon import DATA_DIR, Lexicon, Tier, current_lexicon, obscure_words
from tests.support.server import ROOT

lexicon = current_lexicon()


def tier(word):
    return lexicon.tiers[lexicon.index[word]]


def test_sizes_and_shape():
    assert 11_300 < len(lexicon.words) < 11_700
    assert 2_200 < len(lexicon.everyday) < 2_450
    assert all(re.fullmatch("[a-z]{5}", word) for word in lexicon.words)


@pytest.mark.parametrize("word", "admin intro emoji mochi umami fibre fiber eclat ocher".split())
def test_new_words_and_every_spelling_are_accepted(word):
    assert word in lexicon


@pytest.mark.parametrize("word", "kikes fagot squaw injun pikey david https xxiii didnt".split())
def test_slurs_names_and_abbreviations_are_not(word):
    assert word not in lexicon
    assert word not in obscure_words()


def test_obscure_words_are_kept_out_of_the_lexicon():
    assert {"roate", "soare", "therm", "spork"} <= obscure_words()
    assert obscure_words().isdisjoint(lexicon.words)
    assert all(re.fullmatch("[a-z]{5}", word) for word in obscure_words())


@pytest.mark.parametrize(
    "word", "noose grope fatty queer chemo slave hebes clits idiot leper taigs nonce".split()
)
def test_hurtful_words_are_accepted_and_crude(word):
    assert tier(word) == Tier.CRUDE


@pytest.mark.parametrize("word", "books boxes cries baked tried wrote wives bitch aalii".split())
def test_inflected_crude_and_rare_words_are_accepted_but_not_everyday(word):
    assert tier(word) != Tier.EVERYDAY


@pytest.mark.parametrize("word", "apple glass speed chaos".split())
def test_everyday_words(word):
    assert word in lexicon.everyday


def test_a_stored_lexicon_reads_back_whole():
    copy = Lexicon.parse(lexicon.dump())
    assert (copy.words, copy.everyday) == (lexicon.words, lexicon.everyday)
    assert copy.digest == lexicon.digest != Lexicon.parse(lexicon.dump()[7:]).digest


@pytest.mark.skipif(not SCOWL_DIR.is_dir(), reason="SCOWL is not installed (Debian: scowl)")
def test_the_script_rebuilds_the_committed_lists(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/build_words.py", "--out", tmp_path], check=True)
    built = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert len(built) == 5
    assert built == {name: (DATA_DIR / name).read_text() for name in built}
