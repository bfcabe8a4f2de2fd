import pytest

from solver.spelling import normalise
from solver.word_sets import languages


@pytest.mark.parametrize(
    "typed",
    [
        "CREPE",
        " Crepe\r\n",
        "c r e p e",
        "crêpe",
        "CRE\u0302PE",
        "ｃｒｅｐｅ",
        "𝐜𝐫𝐞𝐩𝐞",
        "ⓒⓡⓔⓟⓔ",
        "\ufeffcre\u200bpe\u00a0",
        "\u202acre\u00adpe\u202c",
        "crepe\ufe0f\u3164",
    ],
)
def test_ways_of_typing_one_word(typed):
    assert normalise(typed) == "crepe"


@pytest.mark.parametrize(
    ("typed", "word"),
    [("ﬂame", "flame"), ("FJØRD", "fjord"), ("İNDIE", "indie"), ("maße", "masse")],
)
def test_ligatures_and_special_letters(typed, word):
    assert normalise(typed) == word


def test_visible_junk_is_kept_so_that_it_is_refused():
    assert normalise("cr4ne!") == "cr4ne!"


@pytest.mark.parametrize(
    ("language", "typed", "word"),
    [
        ("en", "Sueño", "sueno"),
        ("es", "SUEÑO", "sueño"),
        ("es", " suen\u0303o\u200b", "sueño"),
        ("es", "Pingüín", "pinguin"),
        ("fr", "BOÎTE", "boite"),
        ("fr", "Cœur", "coeur"),
        ("fr", "leçon", "lecon"),
        ("de", "größe", "grösse"),
        ("de", "GRÖẞE", "grösse"),
        ("de", "GRO\u0308SSE", "grösse"),
        ("de", "Café", "cafe"),
        ("pt", "AÇÃO", "acao"),
        ("ru", "АКТЁР", "актер"),
        ("ru", "чаи\u0306ка", "чайка"),
        ("ru", "мо\u0301ре", "море"),
    ],
)
def test_a_language_keeps_the_marks_that_make_its_own_letters(language, typed, word):
    assert languages()[language].fold(typed) == word


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_a_keyboard_has_each_letter_once(language):
    assert sorted("".join(language.keys)) == sorted(set(language.letters))
    assert language.fold(language.letters.upper()) == language.letters
