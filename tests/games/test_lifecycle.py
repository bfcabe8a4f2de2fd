"""Open sockets, as their owner signs in and out."""

import pytest

from tests.support.accounts import PASSWORD, sign_in, sign_up, unused_name
from tests.support.players import RemotePlayer, assert_dismissed


@pytest.fixture
def name():
    return unused_name()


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


def test_an_admin_who_sets_a_password_or_deactivates_hangs_up_on_that_user(
    server, remote_match, name
):
    match, admin = remote_match, RemotePlayer(server.url)
    for player, suffix in ((match.host, "h"), (match.friend, "f"), (admin, "x")):
        sign_up(player, name + suffix)
    ids = server.shell(
        f"User.objects.filter(username='{name}x').update(is_staff=True, is_superuser=True)\n"
        f"for end in 'hf': print(User.objects.get(username='{name}' + end).pk)"
    ).split()
    host_page, friend_page = (f"/admin/accounts/user/{pk}" for pk in ids)
    friend_form = {"username": name + "f", "date_joined_0": "2026-01-01", "date_joined_1": "12:00"}

    def submit(path, **form):
        assert admin.submit(path, form).status_code == 302

    with match.host.socket(match.code) as host, match.friend.socket(match.code) as friend:
        host.next(), friend.next()
        assert admin.submit(f"{host_page}/password/", {"password1": "x"}).status_code == 200
        assert host.ask("ping")["type"] == host.ask("ping")["type"] == "pong"
        submit(f"{host_page}/password/", password1="pear tree 43", password2="pear tree 43")
        assert_dismissed(host)
        submit(f"{friend_page}/change/", is_active="on", **friend_form)
        assert friend.ask("chat", text="still here")["type"] == "state"
        submit(f"{friend_page}/change/", **friend_form)
        assert_dismissed(friend)
    for player in (match.host, match.friend):
        with player.socket(match.code) as again:
            assert again.next()["error"]["code"] == "room_full"
