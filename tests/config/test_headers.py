"""No header of a request changes a link, a redirect or another visitor's page."""

import re

import pytest
from django.core import mail

from tests.support.accounts import ask_for_reset, sign_up
from tests.support.players import RemotePlayer

ELSEWHERE = "elsewhere.invalid"
FORGED = {
    "Daphne-Root-Path": f"https://{ELSEWHERE}",
    "Forwarded": f"host={ELSEWHERE};proto=https",
    "Script-Name": f"//{ELSEWHERE}",
    "X-Forwarded-Host": ELSEWHERE,
    "X-Forwarded-Port": "4444",
    "X-Forwarded-Prefix": f"//{ELSEWHERE}",
    "X-Forwarded-Proto": "https",
}


@pytest.fixture
def forger(server):
    player = RemotePlayer(server.url)
    player.client.headers.update(FORGED)
    return player


def test_pages_and_redirects_stay_on_the_site(server, forger):
    assert ELSEWHERE not in forger.get("/").text
    assert ELSEWHERE not in RemotePlayer(server.url).get("/").text
    assert forger.get("/accounts/email/").headers["Location"].startswith("/accounts/login/")
    game = forger.create()
    page = forger.get(f"/g/{game['code']}").text
    assert f"{server.url}/g/{game['code']}" in page
    assert ELSEWHERE not in page


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost:4444"])
def test_a_reset_link_leads_to_the_server(server, forger, host):
    name = f"forged{len(host)}"
    sign_up(RemotePlayer(server.url), name)
    logged = len(server.log)
    forger.client.headers.update({"Host": host, "Origin": f"http://{host}"})
    forger.client.headers["Cookie"] = f"csrftoken={forger.client.cookies['csrftoken']}"
    assert ask_for_reset(forger, f"{name}@example.com").status_code == 302
    (link,) = re.findall(r"\S+/reset/key/\S+", server.log[logged:])
    assert link.startswith(f"{server.url}/accounts/")


def test_mail_names_the_public_address_whichever_allowed_host_was_asked(ada, ben, settings):
    settings.PUBLIC_ORIGIN, settings.ALLOWED_HOSTS = "http://words.example", ["*"]
    for player in (ada, ben):
        player.client.defaults["HTTP_HOST"] = f"{ELSEWHERE}:4444"
    sign_up(ada, "ada")
    ask_for_reset(ben, "ada@example.com")
    assert len(mail.outbox) == 2
    for message in mail.outbox:
        assert "http://words.example/accounts/" in message.body
        assert ELSEWHERE not in message.body


def test_a_socket_is_routed_by_its_path_alone(remote_match):
    player = remote_match.first
    with player.socket(remote_match.code, headers={"Daphne-Root-Path": "/ws/games"}) as line:
        assert line.next()["type"] == "state"
