import pytest

from tests.support.groups import Club, Race
from tests.support.moderators import moderator  # noqa: F401
from tests.support.players import LocalPlayer


@pytest.fixture
def cy(db):
    return LocalPlayer()


@pytest.fixture
def host(db):
    return LocalPlayer()


@pytest.fixture
def club(clock, ada, ben, cy):
    """Ada owns it. It is noon on Monday 1 March 2027."""
    return Club(ada, ben, cy)


@pytest.fixture
def start_race(clock, host, ben, cy):
    """Ben and Cy look for CLERK, and the host watches."""

    def start(**fields):
        race = Race(host, ben, cy, **{"word": "clerk", "seconds": 60} | fields)
        race.do(host, "start")
        return race

    return start


@pytest.fixture
def race(start_race):
    return start_race()


@pytest.fixture(params=[Club, Race])
def group(request, clock, ada, ben, cy):
    return request.param(ada, ben, cy)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)
