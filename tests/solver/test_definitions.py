import re
from itertools import islice

import pytest

from scripts.build_definitions import WORDNET_DIR, build
from solver import definitions
from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC, LENGTHS, word_set

DEFINED = {
    word: found.text
    for word in current_lexicon(CLASSIC).words
    if (found := definitions.define(word, CLASSIC))
}


def test_definitions():
    meanings = {"apple": "fruit", "chess": "board game", "whale": "mammal", "spore": "reproduct"}
    meanings |= {"cares": "from care:", "boxes": "from box:", "sites": "from site:"}
    assert all(phrase in DEFINED[word] for word, phrase in meanings.items())
    assert DEFINED["wrote"].startswith("(verb) from write:")
    assert definitions.define("aband", CLASSIC) is definitions.define("bitch", CLASSIC) is None


@pytest.mark.skipif(
    not WORDNET_DIR.is_dir(), reason="WordNet is not installed (Debian: wordnet-base)"
)
def test_the_script_rebuilds_the_committed_definitions():
    for words, lines in islice(build(CLASSIC.language), 3):  # The longer words take a while.
        assert "".join(lines) == (words.folder / definitions.FILE).read_text("utf-8")
    assert words == CLASSIC


@pytest.mark.parametrize(("code", "share"), [("en", 1), ("fr", 0.9), ("de", 0.9)])
def test_everyday_words_have_definitions(code, share):
    for words in (word_set(code, length) for length in LENGTHS):
        defined = [
            bool(definitions.define(word, words)) for word in current_lexicon(words).everyday
        ]
        assert sum(defined) >= share * len(defined)


@pytest.mark.parametrize(
    ("code", "word", "phrase", "source"),
    [
        ("en", "cod", "fish", "WordNet"),
        ("en", "lettuce", "leaves", "WordNet"),
        ("en", "mother", "female parent", "Model-written"),
        ("fr", "fusee", "Engin propulsé", "Wiktionary"),
        ("de", "grösse", "Ausdehnung", "Wiktionary"),
    ],
)
def test_other_word_sets_show_the_ordinary_sense(code, word, phrase, source):
    found = definitions.define(word, word_set(code, len(word)))
    assert (phrase in found.text, found.source) == (True, source)


def test_a_word_that_is_set_with_other_accents_is_not_given_our_words_meaning():
    words = word_set("fr", 5)
    assert definitions.define("fusee", words, "fusée") == definitions.define("fusee", words)
    assert definitions.define("fusee", words, "fusee") is None


def test_a_language_without_a_glossary_has_no_definitions():
    assert definitions.define("sueño", word_set("es", 5)) is None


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
    written = set(filter(CLASSIC.can_spell, definitions.written(CLASSIC.language)))
    assert written <= set(DEFINED) - wordnets
    sources = [definitions.define(word, CLASSIC).source for word in ("igloo", "apple")]
    assert sources == ["Model-written", "WordNet"]
