import pytest

from tests.support.moderators import moderator  # noqa: F401


@pytest.fixture
def chatty(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"chat_lines": "1000/second"}
