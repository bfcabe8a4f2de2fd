"""The typefaces have what the translations need, and a page asks for them in time."""

import pytest
from fontTools.ttLib import TTFont

from tests.support.catalogues import TRANSLATED, forms, messages
from tests.support.server import ROOT


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_typefaces_have_every_character_of_a_translation(language):
    files = (ROOT / "static/fonts").glob("*.woff2")
    drawn = {chr(code) for file in files for code in TTFont(file).getBestCmap()}
    used = {sign for one in messages(language) for text in forms(one.string) for sign in text}
    assert {sign for sign in used - drawn if not sign.isspace()} == set()


@pytest.mark.parametrize("path", ["/", "/offline"])
@pytest.mark.parametrize(("language", "times"), [("en", 0), ("de", 0), ("ru", 1)])
def test_only_a_russian_page_preloads_the_cyrillic_typeface(ada, path, language, times):
    page = ada.get(path, headers={"Accept-Language": language}).text
    assert page.count("geologica-cyrillic.woff2") == times


def test_an_english_page_of_russian_words_preloads_it_too(ada):
    code = ada.create(language="ru")["code"]
    assert "geologica-cyrillic.woff2" in ada.get(f"/g/{code}").text
