import pytest

from games.refusals import Refusal
from lists.words import LONGEST_HINT, Word, read_word
from solver.word_sets import languages


def read(typed, hint="", language="en"):
    return read_word(typed, hint, languages()[language])


@pytest.mark.parametrize(
    ("language", "typed", "word", "spelling"),
    [
        ("en", " “Plumb”.\u00a0", "plumb", ""),
        ("en", "\ufeffpl\u200du\u00admb\0\ud800\u202e", "plumb", ""),
        ("en", "ﬁsh", "fish", ""),
        ("de", "„Ka\u0308se“", "käse", ""),
        ("de", "größe", "grösse", "größe"),
        ("de", "GRÖẞE", "grösse", "größe"),
        ("de", "GRÖSSE", "grösse", ""),
        ("es", "¿Ñandú?", "ñandu", "ñandú"),
        ("fr", "« Cœur »", "coeur", "cœur"),
        ("ru", "Ёлка", "елка", "ёлка"),
        ("ru", "ча\u0301и\u0306", "чай", ""),
    ],
)
def test_a_word_reads_as_a_clean_one_and_keeps_its_spelling(language, typed, word, spelling):
    assert read(typed, "", language) == Word(word, "", spelling)


@pytest.mark.parametrize(
    ("language", "word", "hint", "shown"),
    [
        ("en", "because", "I stayed in BECAUSE it rained", "I stayed in ____ it rained"),
        ("en", "cat", "Cats catch the cat's tail", "____ catch the ___'s tail"),
        ("en", "run", "He runs, and is running", "He ____, and is ____"),
        ("en", "hope", "hoping, hopped", "____, hopped"),
        ("en", "babies", "more than one baby", "more than one ____"),
        ("en", "happy", "not unhappy", "not ____"),
        ("en", "thing", "the object", "the object"),
        ("en", "plumb", "a pl\u200dúmb line", "a ____ line"),
        ("en", "hotel", "Hôtel", ""),
        ("de", "GRÖSSE", "Welche Größen?", "Welche ____?"),
        ("es", "gato", "Dos gatas", "Dos ____"),
        ("fr", "école", "Je vais à l’ECOLE", "Je vais à l’____"),
        ("ru", "ёлка", "Под елкой", "Под ____"),
    ],
)
def test_a_hint_does_not_give_its_word_away(language, word, hint, shown):
    assert read(word, hint, language).hint == shown
    assert read(word, shown, language).hint == shown


def test_a_hint_is_plain_text_of_a_limited_length():
    assert read("cat", " a\0 <b>\u202e\ud800\n pet ").hint == "a <b> pet"
    assert len(read("cat", "cat " * (LONGEST_HINT // 4)).hint) < LONGEST_HINT


@pytest.mark.parametrize(
    ("language", "typed", "hint", "why"),
    [
        ("en", "", "", "too short"),
        ("en", "plumb" + " " * 1000 + "x", "", "too long"),
        ("en", "plumb™", "", "symbol"),
        ("ru", "мoлоко", "", "no letter “o” in Russian"),
        ("en", "plumb", "x" * (LONGEST_HINT + 1), "hint is too long"),
        ("en", "ShÍÍt", "", "word is not allowed"),
        ("en", "xfuckx", "", "word is not allowed"),
        ("en", "mierda", "", "word is not allowed"),
        ("en", "plumb", "you f.u.c.k", "hint has a word"),
        ("en", "plumb", "sh\u200b1t", "hint has a word"),
    ],
)
def test_a_refusal_says_why_and_does_not_quote_the_word(language, typed, hint, why):
    with pytest.raises(Refusal) as refused:
        read(typed, hint, language)
    assert why in refused.value.message
    assert not typed or typed[:5].lower() not in refused.value.message.lower()


@pytest.mark.parametrize(
    ("language", "word"),
    [("en", "class"), ("en", "snigger"), ("es", "negro"), ("fr", "retard"), ("de", "Fagott")],
)
def test_an_innocent_word_is_accepted(language, word):
    assert read(word, f"{word} in Scunthorpe", language).word == word.lower()
