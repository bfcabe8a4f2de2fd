import re

import pytest

from solver.lexicon import Lexicon, SortedWords, Tier, current_lexicon, obscure_words
from solver.word_sets import CLASSIC

lexicon = current_lexicon(CLASSIC)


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
    assert word not in obscure_words(CLASSIC)


def test_obscure_words_are_kept_out_of_the_lexicon():
    assert {"roate", "soare", "therm", "spork"} <= set(obscure_words(CLASSIC))
    assert set(obscure_words(CLASSIC)).isdisjoint(lexicon.words)
    assert all(re.fullmatch("[a-z]{5}", word) for word in obscure_words(CLASSIC))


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
    copy = Lexicon.parse(lexicon.dump(), CLASSIC)
    assert (copy.words, copy.everyday) == (lexicon.words, lexicon.everyday)
    assert copy.digest == lexicon.digest != Lexicon.parse(lexicon.dump()[7:], CLASSIC).digest


def test_the_classic_words_are_those_of_the_last_release():
    assert lexicon.digest == "3316defaa8b92aed"


def test_a_word_is_looked_up_among_the_sorted_ones():
    words = SortedWords("año\nbit\nбык\n", 3)
    assert list(words) == ["año", "bit", "бык"]
    assert all(word in words for word in words)
    assert not any(word in words for word in ("", "ano", "bi", "bit\n", "bits", "яма", None))
