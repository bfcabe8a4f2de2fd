import pytest

from solver.spelling import normalise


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
