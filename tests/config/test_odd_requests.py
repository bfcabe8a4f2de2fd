"""An odd request gets a quick answer that is no 500, and is never hung up on."""

import socket

import pytest

from tests.support.bad_input import ODD_REQUESTS, status_of_raw


@pytest.mark.parametrize(("request_text", "status"), ODD_REQUESTS.values(), ids=ODD_REQUESTS)
def test_it_is_answered(server, request_text, status):
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as line:
        assert status_of_raw(line, request_text, f"127.0.0.1:{server.port}") == status


def test_a_body_may_come_in_chunks_and_name_any_charset(remote_match):
    client = remote_match.first.client
    headers = {
        "Content-Type": "application/json; charset=ISO-8859-1",
        "X-CSRFToken": client.cookies["csrftoken"],
    }
    reply = client.post("/api/games", content=iter([b'{"mode": ', b'"solo"}']), headers=headers)
    assert (reply.status_code, reply.json()["mode"]) == (201, "solo")


def test_a_socket_with_a_cookie_that_cannot_be_a_session_is_a_strangers(remote_match):
    remote_match.first.client.cookies.clear()
    remote_match.first.client.cookies.set("sessionid", r'"aaaaaaaa\000"')
    with remote_match.first.socket(remote_match.code) as line:
        assert line.next()["error"]["code"] == "room_full"
