import pytest

from tests.support.ratings import account


@pytest.fixture
def ada(db):
    return account("ada")


@pytest.fixture
def ben(db):
    return account("ben")


@pytest.fixture
def cy(db):
    return account("cyd")
