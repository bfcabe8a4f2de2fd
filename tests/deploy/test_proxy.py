"""Through the real proxy, one client's trouble is not anyone else's."""

import asyncio
import json
import re
import signal
import socket

import pytest
from websockets.asyncio.client import connect

from tests.support.bad_input import ODD_REQUESTS, status_of_raw
from tests.support.deploy.compose import WEB
from tests.support.players import Match
from tests.support.together import run_async

SERVED = 'wordgame_request_seconds_count{status="200"}'


def secure_line(site, name="localhost"):
    line = socket.create_connection(("127.0.0.1", site.port), timeout=15)
    return site.tls.wrap_socket(line, server_hostname=name)


@pytest.mark.parametrize("name", ODD_REQUESTS)
def test_an_odd_request_is_answered_and_both_servers_stay_in_use(site, name):
    bystander = site.player()
    with secure_line(site) as line:
        status = status_of_raw(line, ODD_REQUESTS[name][0], f"localhost:{site.port}")
    # Caddy reports an upload that breaks off as a failure to pass it on.
    assert status == 503 if name == "broken chunk" else 200 <= status < 500
    before = [site.metric(web, SERVED) for web in WEB]
    assert {bystander.get("/api/words/random").status_code for _ in range(20)} == {200}
    assert all(site.metric(web, SERVED) > n for web, n in zip(WEB, before, strict=True))


def test_the_www_name_leads_to_the_public_one(site):
    with secure_line(site, "www.localhost") as line:
        line.sendall(f"GET /daily?a=1 HTTP/1.1\r\nHost: www.localhost:{site.port}\r\n\r\n".encode())
        answer = line.recv(1000).decode()
    assert answer.startswith("HTTP/1.1 308")
    assert f"Location: {site.url}/daily?a=1\r\n" in answer


def test_the_proxy_serves_static_files_by_itself(site):
    player = site.player()
    page = player.get(f"/g/{player.create()['code']}").text
    files = set(re.findall(r'"(/static/[^"]+\.(?:js|css|woff2|svg))"', page))
    try:
        for web in WEB:
            site.processes[web].send_signal(signal.SIGSTOP)
        replies = {
            path: player.client.get(path, headers={"Accept-Encoding": "br"}, timeout=5)
            for path in files
        }
    finally:
        for web in WEB:
            site.processes[web].send_signal(signal.SIGCONT)
    assert any("/bundles/" in path for path in files)
    for path, reply in replies.items():
        assert (reply.status_code, reply.content) == (200, (site.folder / path[1:]).read_bytes())
        assert "immutable" in reply.headers["Cache-Control"]
        assert path.endswith("woff2") or reply.headers["Content-Encoding"] == "br"


@pytest.mark.parametrize("path", ["/static/", "/static/old/js/site.js", "/static/%2e%2e/caddy/"])
def test_any_other_static_address_is_not_found(site, path):
    assert site.player().get(path).status_code == 404


def test_a_thousand_sockets_that_come_back_at_once_are_all_let_in(site):
    matches = [Match(site.player(), site.player()) for _ in range(4)]
    seats = [(m.code, p.client.cookies["sessionid"]) for m in matches for p in (m.first, m.second)]

    async def come_back(code, session):
        async with connect(
            f"wss://localhost:{site.port}/ws/games/{code}",
            origin=site.url,
            additional_headers={"Cookie": f"sessionid={session}"},
            ssl=site.tls,
            proxy=None,
            open_timeout=90,
        ) as line:
            return await line.recv()

    async def everyone():
        crowd = asyncio.gather(*(come_back(*seat) for seat in seats * 125))
        try:  # As busy as can be, for longer than the proxy keeps trying.
            for web in WEB:
                site.processes[web].send_signal(signal.SIGSTOP)
            await asyncio.sleep(8)
        finally:
            for web in WEB:
                site.processes[web].send_signal(signal.SIGCONT)
        return await crowd

    greetings = run_async(everyone())
    assert {json.loads(greeting)["type"] for greeting in greetings} == {"state"}
