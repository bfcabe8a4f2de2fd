import pytest
from wordfreq import top_n_list

from accounts.profanity import mask
from scripts.word_sources import SCOWL_DIR, read_scowl
from solver.lexicon import current_lexicon, obscure_words
from solver.word_sets import CLASSIC, languages, word_set
from tests.support.offensive import as_typed, listed_in, ordinary_words, words_in

every_language = pytest.mark.parametrize("code", languages())


def masked_among(lines, code):
    return {line for line in lines if mask(line, code) != line}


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
    for code in languages():
        assert mask(f"oh ({word}), really!", code) == f"oh ({'*' * len(word)}), really!"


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
        "cannon fodder for Vlado and Minette",
        "I have M***E, so not U N I Q U E or P E C U L I A R",
        "xyu",
        "с о с к а",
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
    words = {*current_lexicon(CLASSIC).words, *obscure_words(CLASSIC)} - as_typed(*languages())
    lines = [f"{word}: {' '.join(word.upper())}" for word in words]
    assert [line for line in lines if mask(line) != line] == []


def test_digits_and_other_scripts_end_a_word():
    assert mask("fuck2 你是shit") == "****2 你是****"


@pytest.mark.skipif(not SCOWL_DIR.is_dir(), reason="SCOWL is not installed (Debian: scowl)")
def test_no_common_word_is_masked_unless_it_is_listed():
    common = [word for word, size in read_scowl(SCOWL_DIR).items() if size <= 50]
    assert len(common) > 50_000
    assert {word for word in common if mask(word) != word} <= listed_in("en")


@every_language
def test_every_listed_word_is_masked_in_its_own_language(code):
    # Without its accents too, which is how a race's board has it.
    words = listed_in(code) | as_typed(code)
    assert len(words) > 80
    for word in words | {word.upper() for word in words}:
        assert mask(f"¡{word}!", code) == f"¡{'*' * len(word)}!"


@every_language
def test_a_word_that_is_ordinary_nowhere_is_masked_everywhere(code):
    words = {word for other in languages() for word in listed_in(other)} - ordinary_words()
    assert words - masked_among(words, code) == set()


@every_language
def test_no_dealt_word_is_masked_even_when_spelled_out(code):
    language = languages()[code]
    dealt = (language.folder / "dealt.txt").read_text("utf-8").split()
    assert len(dealt) > 1000
    lines = (f"{word}: {' '.join(language.fold(word).upper())}" for word in dealt)
    assert masked_among(lines, code) == set()


@every_language
def test_a_guess_that_the_computer_might_play_can_be_spelled_out(code):
    lexicon = current_lexicon(word_set(code, 6))
    lines = (" ".join(lexicon.words[place].upper()) for place in lexicon.probes)
    masked = {line.replace(" ", "").lower() for line in masked_among(lines, code)}
    assert masked <= as_typed(*languages())


@every_language
def test_no_common_word_of_a_language_is_masked_unless_it_is_listed(code):
    masked = masked_among(top_n_list(code, 8000), code)
    # Speakers of every language borrow these.
    borrowed = {"fuck", "fucking", "shit", "bullshit", "bitch", "pussy", "bastard", "blowjob"}
    assert set(map(languages()[code].fold, masked)) - as_typed(code) - borrowed == set()


@every_language
def test_a_language_keeps_its_ordinary_words(code):
    assert masked_among(words_in(code, "ordinary"), code) == set()


@pytest.mark.parametrize(
    ("word", "codes"),
    [
        ("retard", "en"),
        ("r e t a r d", "en"),
        ("pute", "fr"),
        ("negro", "fr"),
        ("negrooo", "fr"),
        ("pede", "fr"),
        ("porra", "pt"),
        ("coña", "pt"),
        ("FDP", "fr pt"),
        ("cono", ""),
        ("xyu", "ru"),
        ("mierdaa", "es"),
        ("п*зда", "ru"),
        ("H*RE", "de"),
        ("соск", "en"),
    ],
)
def test_a_word_that_is_ordinary_elsewhere_is_masked_only_where_it_offends(word, codes):
    assert {code for code in languages() if mask(word, code) != word} == set(codes.split())


@pytest.mark.parametrize(
    "word",
    [
        *"COÑO con\u0303o cabron pédé négro enculé m1erda puuuta".split(),
        *"Scheiße SCHEISSE SCHEIẞE Hurensöhne hurensoehne Kuemmeltuerke".split(),
        *"ХУЙ хуи\u0306 xyй хуууууй х*й бляяя ёбаный ебаный пи3да пиздаааа".split(),
        *"сука cyka cyкa 6лядь f4ggot r3tard".split(),
        "п и з д а",
        "m e r d e",
    ],
)
def test_each_language_is_read_as_people_type_it(word):
    for code in languages():
        assert mask(f"oh ({word}), really!", code) == f"oh ({'*' * len(word)}), really!"


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("ru", "есть Х У Й, но нет Ж И Д"),
        ("ru", "употреблять рубля, хлебать и страхуй"),
        ("ru", "ебайый мудйла"),
        ("ru", "Б А Р С У К А"),
        ("de", "Tünte, er spaßt und vergaß es, ganz salopp"),
        ("es", "un cono negro, E N V I A D O S"),
        ("fr", "la flotte est en retard, T U N I Q U E S"),
    ],
)
def test_innocent_lines_in_other_languages(code, line):
    assert mask(line, code) == line
