import shutil

import pytest

from tests.support.browser.chromium import browser  # noqa: F401
from tests.support.deploy.compose import Deployment


@pytest.fixture(scope="package")
def programs():
    for name in ("caddy", "docker-compose"):
        if not shutil.which(name):
            pytest.skip(f"{name} is not installed (on Debian: apt-get install {name})")


@pytest.fixture(scope="package")
def running_site(programs, tmp_path_factory):
    # An outage that was taken for absence would hand someone a win almost at once.
    settings = {"WORDGAME_CLAIM_AWAY_SECONDS": 10, "WORDGAME_LIMIT_ADDRESS_WRONG_CODES": "3/hour"}
    with Deployment(tmp_path_factory.mktemp("site"), **settings) as site:
        yield site


@pytest.fixture
def site(running_site):
    """Shared by the tests. Whatever they do to it, no server may log a stack trace."""
    yield running_site
    assert "Traceback" not in running_site.logs("web"), running_site.logs("web")
