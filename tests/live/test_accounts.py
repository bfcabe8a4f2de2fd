"""Open sockets, as their owner signs in and out."""

import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.accounts import PASSWORD, sign_in, sign_up
from tests.support.players import RemotePlayer


@pytest.fixture
def name():
    return f"ada{secrets.randbelow(10**6)}"


def assert_dismissed(socket):
    assert socket.until("error")["error"]["code"] == "not_seated"
    with pytest.raises(ConnectionClosed):
        socket.next()


@pytest.mark.parametrize("act", ["sign out", "change password"])
def test_only_the_browser_that_lost_access_is_hung_up_on(server, remote_match, name, act):
    match, laptop, phone = remote_match, remote_match.first, RemotePlayer(server.url)
    with laptop.socket(match.code) as opened_as_guest:
        opened_as_guest.next()
        sign_up(laptop, name)
        assert opened_as_guest.next()["view"]["you"]["name"] == name
        sign_in(phone, name)
        with phone.socket(match.code) as other:
            other.next()
            if act == "sign out":
                laptop.submit("/accounts/logout/", {})
            else:
                new = {"password1": "pear tree 43", "password2": "pear tree 43"}
                phone.submit("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
            assert_dismissed(opened_as_guest)
            assert other.ask("guess", word="crane", number=1)["view"]["you"]["guesses"]


def test_signing_in_as_the_opponent_closes_the_guests_socket(remote_match, name):
    match = remote_match
    sign_up(match.host, name)
    with match.friend.socket(match.code) as socket:
        socket.next()
        sign_in(match.friend, name)
        assert_dismissed(socket)
