import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.releases.recordings import FORMATS


@pytest.fixture(scope="module", params=FORMATS)
def release(request):
    return request.param
