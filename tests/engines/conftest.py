from contextlib import ExitStack

import pytest

from tests.support.engines.drivers import LAUNCHERS, missing
from tests.support.engines.window import Window


@pytest.fixture(params=LAUNCHERS)
def launch(request, server, tmp_path, pytestconfig):
    """Starts a browser with a new profile, on a device whose colour scheme is light or dark."""
    engine = request.param
    if reason := missing(engine):
        pytest.skip(reason)
    folder = pytestconfig.getoption("screenshots")
    if folder:
        folder.mkdir(parents=True, exist_ok=True)

    with ExitStack() as stack:

        def start(scheme, size):
            send = stack.enter_context(LAUNCHERS[engine](tmp_path, scheme))
            window = Window(send, server.url, folder and folder / engine)
            window.resize(size)
            return window

        yield start
