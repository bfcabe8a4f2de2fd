import pytest

from tests.support.browser.chromium import NOT_YET_ASKED, browser, light_browser  # noqa: F401
from tests.support.browser.person import Person
from tests.support.players import RemotePlayer
from tests.support.proxy import Relay


def _visits(program, server, first_script=""):
    people = []

    def open_browser(url=None, script="", **options):
        people.append(Person(program, url or server.url, script=first_script + script, **options))
        return people[-1]

    yield open_browser
    assert [error for person in people for error in person.close()] == []


@pytest.fixture
def visit(browser, server):  # noqa: F811
    """Opens a browser of its own for each call. None of them may log an error."""
    yield from _visits(browser, server)


@pytest.fixture
def sightsee(light_browser, server):  # noqa: F811
    """Like `visit`, for the tours. It cannot show a notification."""
    yield from _visits(light_browser, server, NOT_YET_ASKED)


@pytest.fixture
def relay(server):
    relay = Relay(server.port)
    yield relay
    relay.close()


@pytest.fixture
def duel(visit, server):
    """Starts a game in a browser against a friend who plays through the API.

    The friend's word is `secret`, and it is the browser's turn.
    """

    def start(url=None, secret="clerk", **options):
        person, friend = visit(url, **options), RemotePlayer(server.url)
        return person.duel_with(friend, secret)

    return start
