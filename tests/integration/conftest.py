import pytest

from tests.support.services import Redis


@pytest.fixture(scope="module")
def redis():
    """One for each module, because a test may stop it."""
    redis = Redis()
    redis.start()
    yield redis
    redis.stop()
