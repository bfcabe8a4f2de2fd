"""The tours again, in the languages with the longest words."""

from functools import partial

import pytest

from tests.support.browser.geometry import clashes
from tests.support.browser.tours import PLAYERS_TOURS
from tests.support.catalogues import TRANSLATED

# Only a name may be shortened.
NAMES = "bdi, #their-name, .secrets dt"
WRONG_LANGUAGES = """() => {
    const start = document.querySelector("body:has(#room) script#start");
    const words = JSON.parse(start?.textContent ?? "{}").language;
    const isOfTheWords = tile => !tile.closest("dialog") && /\\p{L}/u.test(tile.textContent);
    return [...document.querySelectorAll(words ? ".tile, .key[data-key]:not(.wide)" : ":not(*)")]
        .filter(tile => isOfTheWords(tile) && tile.closest("[lang]").lang !== words)
        .map(tile => `${tile.outerHTML} is not marked as ${words}`);
}"""


def pytest_generate_tests(metafunc):
    is_for_a_translator = metafunc.config.getoption("screenshots")
    metafunc.parametrize("language", TRANSLATED if is_for_a_translator else ["de", "ru"])


@pytest.mark.parametrize("tour", PLAYERS_TOURS)
def test_nothing_is_cut_off_on_the_narrowest_phone(language, tour, sightsee, server, pytestconfig):
    folder, found = pytestconfig.getoption("screenshots"), []
    for name, person in tour(partial(sightsee, language=language), server):
        page = person.page
        page.wait_for_load_state()
        if "/admin/" in page.url:
            continue
        size = page.viewport_size
        page.set_viewport_size({"width": 320, "height": 568})
        if folder:
            page.screenshot(path=folder / language / f"{name}.png", full_page=True)
        faults = [*clashes(page, NAMES), *page.evaluate(WRONG_LANGUAGES)]
        if page.locator("html").get_attribute("lang") != person.language:
            faults.append("the page has the wrong lang")
        page.set_viewport_size({"width": 390, "height": 844})  # Here buttons stand side by side.
        faults += [f"at 390 px, {clash}" for clash in clashes(page, NAMES)]
        found += [f"{name}: {fault}" for fault in faults]
        page.set_viewport_size(size)
    assert found == []
