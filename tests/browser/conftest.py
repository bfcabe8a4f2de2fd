import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import Person
from tests.support.players import RemotePlayer
from tests.support.proxy import Relay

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


@pytest.fixture
def visit(browser, server):
    """Opens a browser of its own for each call. None of them may log an error."""
    people = []

    def open_browser(url=None, **options):
        people.append(Person(browser, url or server.url, **options))
        return people[-1]

    yield open_browser
    for person in people:
        person.context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def relay(server):
    relay = Relay(server.port)
    yield relay
    relay.close()


@pytest.fixture
def duel(visit, server):
    """Starts a game in a browser against a friend who plays through the API.

    The friend's word is `secret`, and it is the browser's turn.
    """

    def start(url=None, secret="clerk", **options):
        person, friend = visit(url, **options), RemotePlayer(server.url)
        return person.duel_with(friend, secret)

    return start
