"""The home page is drawn afresh for each visitor."""

import re

import httpx

from tests.support.accounts import sign_up
from tests.support.players import RemotePlayer
from tests.support.server import Server


def test_a_home_page_shows_nothing_of_the_visitor_before(server):
    regular, newcomer = RemotePlayer(server.url), RemotePlayer(server.url)

    def home_page(player):
        return re.sub(r'(value|data-now)="[^"]{20,}"', "", player.get("/").text)

    before = home_page(newcomer)
    assert sign_up(regular, "homely").status_code == 302
    code = regular.post("/api/daily", {}).json()["code"]
    regular.guess(code, "xylyl")
    theirs = home_page(regular)
    assert "In progress" in theirs
    assert "Learn in a minute" not in theirs
    assert home_page(newcomer) == before
    tokens = set(re.findall(r'csrfmiddlewaretoken" value="(\w+)"', newcomer.get("/").text))
    form = {"mode": "online", "csrfmiddlewaretoken": tokens.pop()}
    assert (newcomer.client.post("/new", data=form).status_code, tokens) == (302, set())


def test_a_servers_first_request_leaves_nothing_in_the_next_visitors_page(tmp_path):
    """Whatever kept a part of the page would keep it from the first request."""
    mark = "left-behind"
    headers = dict.fromkeys(("Daphne-Root-Path", "Script-Name", "X-Forwarded-Prefix"), f"/{mark}")
    with Server(tmp_path) as server:
        first = httpx.get(f"{server.url}/join?code={mark}", headers=headers, trust_env=False)
        assert f'value="{mark}"' in first.text
        assert mark not in RemotePlayer(server.url).get("/").text
