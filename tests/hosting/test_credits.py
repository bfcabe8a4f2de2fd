"""The Credits page."""

from solver.word_sets import languages
from tests.support.pages import text_of


def test_it_names_every_source_author_and_licence(ada):
    text = " ".join(text_of(ada.get("/credits")).split())
    for language in languages().values():
        for credit in language.credits:
            assert all(name in text for name in (credit.name, *credit.authors, credit.licence))
    assert "Copyright Kevin Atkinson and its contributors. It has its own permissive" in text
    assert "Copyright José João de Almeida, Rui Vilela and Alberto Simões." in text
