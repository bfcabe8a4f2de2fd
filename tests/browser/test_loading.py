"""What a page fetches with an empty cache."""

import re

import pytest

from tests.support.browser.weights import MOST_FOR_A_LANGUAGE, PAGES, set_up, weigh
from tests.support.catalogues import TRANSLATED

KB = 1000
# In English, a little above what each weighs.
CAPS = {
    "An invite": 87,
    "A rated, timed game": 104,
    "A slow game": 103,
    "Practice": 105,
    "The lesson": 104,
    "A game of Daily Colours": 103,
    "A game in a race": 103,
    "Home": 70,
    "How to play": 69,
    "The daily's page": 68,
    "A profile": 70,
    "Sign in": 66,
    "A race's page": 70,
    "Offline": 43.7,
}


def total(fetched):
    return sum(size for _, size in fetched)


def catalogues(fetched):
    return [code for url, _ in fetched for code in re.findall(r"/static/.*/messages/(.+)/", url)]


def typefaces(fetched):
    return sum(url.endswith(".woff2") for url, _ in fetched)


@pytest.mark.parametrize("page", PAGES)
def test_an_english_page_weighs_at_most_its_cap_in_15_requests(browser, server, page):
    fetched = weigh(browser, server.url, *set_up(page, server.url))
    print(f"{page}: {total(fetched)} bytes in {len(fetched)} requests")
    assert len(fetched) <= 15, " ".join(url.rpartition("/")[2] for url, _ in fetched)
    assert 40 * KB < total(fetched) <= CAPS[page] * KB
    assert (catalogues(fetched), typefaces(fetched)) == ([], 1)


def test_a_translated_page_loads_only_its_language_and_weighs_at_most_25_kb_more(browser, server):
    """A game's page has by far the largest catalogue, and the lesson has the most text."""
    scene = set_up("The lesson", server.url)
    english = total(weigh(browser, server.url, *scene))
    for language in TRANSLATED:
        fetched = weigh(browser, server.url, *scene, language)
        print(f"{language}: {total(fetched) - english} bytes more")
        assert total(fetched) <= english + MOST_FOR_A_LANGUAGE, language
        assert catalogues(fetched) == [language]
        assert typefaces(fetched) == (2 if language == "ru" else 1)
