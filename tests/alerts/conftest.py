import pytest

from tests.support.accounts import sign_up
from tests.support.alerts import Phones
from tests.support.players import Match


@pytest.fixture
def phones(db, clock, settings):
    settings.PUSH_HOSTS = ["push.example"]
    return Phones(clock)


@pytest.fixture
def begin(ada, ben, monkeypatch):
    """Starts a game between two accounts, in which Ada hosts and moves first."""
    sign_up(ada, "Ada"), sign_up(ben, "Ben")
    monkeypatch.setattr("games.room.creation.secrets.randbelow", lambda limit: 0)
    return lambda **options: Match(ada, ben, **options).code
