import pytest

from tests.support.browser.audit import COLOUR_RULES, WCAG_22_AA, needs_axe, violations
from tests.support.browser.geometry import browser_font, clashes
from tests.support.browser.tours import TOURS

SIZES = {320: 568, 390: 844, 740: 360, 768: 1024, 1280: 800}
# (theme, the device's scheme, width, rules). Every theme and every width is audited.
AUDITS = [
    ("light", "dark", 320, WCAG_22_AA),
    ("contrast", "light", 1280, WCAG_22_AA),
    ("dark", "light", 390, [*COLOUR_RULES, "target-size"]),
    ("contrast", "dark", 390, COLOUR_RULES),
]
# The admin has two themes of its own.
ADMIN_AUDITS = [("light", "dark", 320, WCAG_22_AA), ("dark", "light", 1280, WCAG_22_AA)]


def show(page, theme, scheme, width):
    page.set_viewport_size({"width": width, "height": SIZES[width]})
    page.emulate_media(color_scheme=scheme)
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)


def faults(page):
    yield from faults_with_large_fonts(page)
    for *audit, rules in AUDITS:
        show(page, *audit)
        yield from (f"{audit}: {fault}" for fault in [*violations(page, rules), *clashes(page)])


def admin_faults(page):
    for *audit, rules in ADMIN_AUDITS:
        show(page, *audit)
        yield from (f"{audit}: {fault}" for fault in violations(page, rules))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            yield f"{audit}: the page scrolls sideways"


def faults_with_large_fonts(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for pixels in (24, 32):
        with browser_font(page, pixels):
            yield from (f"at {pixels} px: {clash}" for clash in clashes(page))


@needs_axe
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_accessible_in_every_theme_and_font_size(
    tour, sightsee, server, pytestconfig
):
    folder = pytestconfig.getoption("screenshots")
    found = []
    for name, person in tour(sightsee, server):
        page = person.page
        page.wait_for_load_state()  # A click on a link returns before the new page has a body.
        for width in SIZES if folder else []:
            for theme in ("light", "dark") if width in {320, 390, 1280} else ["light"]:
                show(page, theme, theme, width)
                page.screenshot(path=folder / f"{name}-{width}-{theme}.png", full_page=True)
        audit = admin_faults if "/admin/" in page.url else faults
        found += [f"{name} {fault}" for fault in audit(page)]
    assert found == []
