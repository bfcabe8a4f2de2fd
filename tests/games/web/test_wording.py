"""What the rules promise that the pages will say."""

from tests.support.pages import text_of


def test_the_help_says_what_green_means(ada):
    assert "Green means “in the word”, not “in this place”" in text_of(ada.get("/how-to-play"))


def test_the_word_lists_are_credited_with_their_licences(ada):
    page = text_of(ada.get("/credits"))
    for expected in ("SCOWL", "Kevin Atkinson", "permissive licence", "wordfreq", "CC BY-SA 4.0"):
        assert expected in page
    for expected in ("Dicollecte", "Alexander I. Lebedev", "Mozilla Public License 2.0"):
        assert expected in page
