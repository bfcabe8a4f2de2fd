"""The `browser` fixture. A folder of tests that needs it imports it in its conftest.py."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# The first two load pages of their own for every window, which nearly doubles its cost. The rest
# are from Playwright's list, which this one replaces.
UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled AvoidCorsURLLoaderRestartOnRedirect
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch ThirdPartyStoragePartitioning
""".split()
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
]
# The light browser has always refused notifications, and pages would not offer alerts.
NOT_YET_ASKED = """if (window.Notification) {
    Object.defineProperty(Notification, "permission", { get: () => "default", configurable: true });
}"""

expect.set_options(timeout=20_000)


# Playwright leaves an event loop running, beside which Django's ORM refuses to work. So it lives
# for this package only, and these tests reach the database through `server.shell`.
@pytest.fixture(scope="package")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip(
            "Chromium is not on PATH (on Debian: apt-get install chromium; or set CHROMIUM)"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)


@pytest.fixture(scope="package")
def light_browser(browser):
    """Chromium without its windows, if it is installed. A page takes half the work."""
    program = shutil.which("chromium-headless-shell")
    if program is None:
        return browser
    flags = [*QUIET_FLAGS, "--font-render-hinting=slight"]  # So that text is just as wide.
    return browser.browser_type.launch(executable_path=program, args=flags)
