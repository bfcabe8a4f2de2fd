"""Google and GitHub, from a real server to a stand-in provider."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.accounts import record, sign_up, unused_name
from tests.support.console import ServerWithConsole
from tests.support.oauth import Provider
from tests.support.pages import text_of
from tests.support.players import Match, RemotePlayer


@pytest.fixture(scope="module")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def running_server(provider, tmp_path_factory):
    folder = tmp_path_factory.mktemp("social")
    with ServerWithConsole(folder, "tests.support.with_oauth", **provider.settings()) as server:
        yield server


@pytest.fixture
def name(provider):
    """A new person, signed in at the provider."""
    provider.person, provider.fault = unused_name(), None
    return provider.person


@pytest.fixture(params=["google", "github"])
def via(request):
    return request.param


def follow(player, response):
    while response.is_redirect:
        assert response.next_request.url.host == "127.0.0.1"
        response = player.client.send(response.next_request)
    return response


def visit_provider(player, via, query=""):
    return follow(player, player.submit(f"/accounts/{via}/login/?{query}", {}))


def choose_name(player, username, person):
    form = {"username": username, "email": f"{person}@example.com"}
    return follow(player, player.submit("/accounts/3rdparty/signup/", form))


def test_a_guest_chooses_a_name_keeps_their_games_and_comes_back(server, name, via):
    guest, friend, phone = (RemotePlayer(server.url) for _ in range(3))
    friend.do(Match(guest, friend).code, "leave")
    playing = Match(guest, friend).code

    form = visit_provider(guest, via, f"next=/g/{playing}")
    assert f'value="{name}@example.com"' in form.text
    assert guest.me()["guest"]
    assert "Use the letters A to Z" in choose_name(guest, "Calm Otter", name).text
    assert choose_name(guest, f"my{name}", name).url.path == f"/g/{playing}"
    assert (guest.me()["name"], record(guest)) == (f"my{name}", (1, 0, 1, 1))
    assert guest.view(playing)["you"]["secret"] == "plumb"
    assert "not confirmed" not in guest.get("/accounts/email/").text

    friend.do(Match(phone, friend).code, "leave")
    assert visit_provider(phone, via).url.path == "/"
    assert (phone.me()["name"], record(phone)) == (f"my{name}", (2, 0, 2, 2))


@pytest.mark.parametrize(
    ("fault", "told"), [("consent", "You did not sign in"), ("token", "That did not work")]
)
def test_a_refusal_leaves_the_guest_as_they_were(server, provider, name, via, fault, told):
    guest = RemotePlayer(server.url)
    code = guest.create()["code"]
    before, provider.fault = guest.me(), fault
    assert told in visit_provider(guest, via).text
    assert (guest.me(), guest.view(code)["you"]["seat"]) == (before, 0)


def test_a_held_name_is_refused_and_only_a_proven_address_tells_of_its_account(server, name):
    owner, newcomer = RemotePlayer(server.url), RemotePlayer(server.url)
    sign_up(owner, name)
    owner.submit("/profile/username", {"username": f"new{name}"})
    sign_up(RemotePlayer(server.url), f"ben{name}")
    assert f"given for new{name}." in visit_provider(newcomer, "github").text
    taken, free = (text_of(choose_name(newcomer, name, one)) for one in (f"ben{name}", "nobody"))
    assert taken == free
    assert "That username is taken" in taken
    choose_name(newcomer, f"other{name}", f"ben{name}")
    assert newcomer.me()["name"] == f"other{name}"


def test_connecting_and_disconnecting(server, name, via):
    player = RemotePlayer(server.url)
    sign_up(player, name)
    page = visit_provider(player, via, "process=connect")
    assert "You can now sign in with G" in page.text
    form = {"account": re.search(r'name="account" value="(\d+)"', page.text)[1]}
    assert "is disconnected" in follow(player, player.submit("/accounts/3rdparty/", form)).text
    assert "no longer connected" in player.submit("/accounts/3rdparty/", form).text
    assert re.search(rf"G\w+ no longer signs in to your account, {name}", server.log)


def test_deleting_needs_a_fresh_visit_as_the_same_person(server, provider, name, via):
    player = RemotePlayer(server.url)
    visit_provider(player, via)
    choose_name(player, name, name)
    server.set_clock(datetime.now(UTC) + timedelta(minutes=5))

    def delete():
        return follow(player, player.submit("/profile/delete", {"name": name})).text

    query = re.search(rf'action="/accounts/{via}/login/\?(.*?)"', html.unescape(delete()))[1]
    provider.person = "somebody"
    assert "not the one you use here" in visit_provider(player, via, query).text
    assert "has no password" in delete()
    provider.person = name
    assert visit_provider(player, via, query).url.path == "/profile/delete"
    assert "are deleted" in delete()
    assert player.get(f"/u/{name}").status_code == 404
