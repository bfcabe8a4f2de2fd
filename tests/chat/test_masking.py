import pytest

from accounts.profanity import _words, mask
from scripts.word_sources import SCOWL_DIR, read_scowl
from solver.lexicon import current_lexicon, obscure_words
from solver.word_sets import CLASSIC


@pytest.mark.parametrize(
    "word",
    [
        *"fuck FUCKING fuuuuck f.u.c.k f*ck fvck sh1t $hit sh!t a$$hole b1tch n1gg3r fags".split(),
        *"f**k f@ck nlgger shlt niggerz faggit shitface".split(),
        "f u c k",
        "s p i c",
        "n l g g e r",
        "ｆｕｃｋ",
        "fück",
        "fu\u200bck",
        "fuсk",  # A Cyrillic c.
        "𝐬𝐡𝐢𝐭",
    ],
)
def test_plain_disguises(word):
    assert mask(f"oh ({word}), really!") == f"oh ({'*' * len(word)}), really!"


@pytest.mark.parametrize(
    "line",
    [
        "have a nice night",
        "Scunthorpe",
        "CLASS",
        "a spicy cocktail in Japan, Nigeria or Pakistan",
        "raccoon shiitake Shiite woop",
        "it has W O P in it, and I ruled out J A P",
        "Hoi Jaap, pak! woop",
        "it's hit or miss",
        "I got 5 4 9, then 5417 and 909",
        "Dickens' assassin",
        "I got S P I C E",
        "try c-o-c-k-y, or A S P I C",
        "I ruled out B S H I T, then S, P I C, and S H L T",
        "it has S P I C, E and maybe Y",
        "S N I G G E R is too long",
        "a pollack from Kilkenny",
        "½ ﬁne ㍿",
    ],
)
def test_innocent_lines(line):
    assert mask(line) == line


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("what a s l u t", "what a *******"),
        ("it's s h i t I lost", "it's ******* I lost"),
        ("s h i t, s h i t", "*******, *******"),
        ("f u c k t h i s", "******* t h i s"),
        ("o k r e t a r d", "o k ***********"),
    ],
)
def test_a_few_more_letters_do_not_hide_a_spelled_word(line, masked):
    assert mask(line) == masked


def test_every_guess_can_be_spelled_out_unless_it_is_listed():
    words = {*current_lexicon(CLASSIC).words, *obscure_words(CLASSIC)} - {
        *_words("slurs"),
        *_words("profanity"),
    }
    lines = [f"{word}: {' '.join(word.upper())}" for word in words]
    assert [line for line in lines if mask(line) != line] == []


def test_digits_and_other_scripts_end_a_word():
    assert mask("fuck2 你是shit") == "****2 你是****"


@pytest.mark.skipif(not SCOWL_DIR.is_dir(), reason="SCOWL is not installed (Debian: scowl)")
def test_no_common_word_is_masked_unless_it_is_listed():
    common = [word for word, size in read_scowl(SCOWL_DIR).items() if size <= 50]
    listed = set(_words("slurs") + _words("profanity"))
    assert len(common) > 50_000
    assert {word for word in common if word not in listed and mask(word) != word} == set()
