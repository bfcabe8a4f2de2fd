import pytest

from tests.support.browser.chromium import browser  # noqa: F401
from tests.support.releases.recordings import FORMATS


@pytest.fixture(scope="module", params=FORMATS)
def release(request):
    return request.param
