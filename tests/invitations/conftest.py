import pytest

from tests.support.invitations import invite


@pytest.fixture
def closed(settings, db):
    settings.BY_INVITATION = True


@pytest.fixture
def link(closed):
    return invite(label="Class 4B")
