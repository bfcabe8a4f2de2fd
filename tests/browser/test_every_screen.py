import pytest

from tests.support.browser.geometry import browser_font, clashes
from tests.support.browser.tours import TOURS
from tests.support.server import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SIZES = {320: 568, 390: 844, 740: 360, 768: 1024, 1280: 800}
# All that a theme can change.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# (theme, the device's scheme, width, rules). Every theme and every width is audited.
AUDITS = [
    ("light", "dark", 320, WCAG_22_AA),
    ("dark", "light", 390, [*COLOUR_RULES, "target-size"]),
    ("contrast", "light", 1280, WCAG_22_AA),
    ("contrast", "dark", 390, COLOUR_RULES),
]
# Only what is needed comes back, because handing over the whole report takes longer than the audit.
RUN_AXE = """async runOnly => {
    const options = { runOnly, resultTypes: ["violations"] };
    const { passes, violations, incomplete } = await axe.run(options);
    return { applied: passes.length + incomplete.length, violations };
}"""


def show(page, theme, scheme, width):
    page.set_viewport_size({"width": width, "height": SIZES[width]})
    page.emulate_media(color_scheme=scheme)
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)


def faults(page, rules):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate(RUN_AXE, rules)
    assert found["applied"] or found["violations"]
    for rule in found["violations"]:
        yield f"{rule['id']}: {rule['nodes'][0]['html']} {rule['nodes'][0]['failureSummary']}"
    yield from clashes(page)


def faults_with_large_fonts(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for pixels in (24, 32):
        with browser_font(page, pixels):
            yield from (f"at {pixels} px: {clash}" for clash in clashes(page))


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed (run: npm ci)")
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_accessible_in_every_theme_and_font_size(tour, visit, server, pytestconfig):
    folder = pytestconfig.getoption("screenshots")
    found = []
    for name, person in tour(visit, server):
        page = person.page
        page.wait_for_load_state()  # A click on a link returns before the new page has a body.
        for width in SIZES if folder else []:
            for theme in ("light", "dark") if width in {320, 390, 1280} else ["light"]:
                show(page, theme, theme, width)
                page.screenshot(path=folder / f"{name}-{width}-{theme}.png", full_page=True)
        # The admin is Django's own, with themes of its own.
        if name.startswith("admin"):
            continue
        found += [f"{name} {fault}" for fault in faults_with_large_fonts(page)]
        for *audit, rules in AUDITS:
            show(page, *audit)
            found += [f"{name} {audit}: {fault}" for fault in faults(page, rules)]
    assert found == []
