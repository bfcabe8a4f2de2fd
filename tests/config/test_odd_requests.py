"""A request that cannot be read gets a quick 4xx, and is never hung up on."""

import socket

import pytest

from tests.support.bad_input import ODD_REQUESTS, status_of_raw


@pytest.mark.parametrize(("request_text", "status"), ODD_REQUESTS.values(), ids=ODD_REQUESTS)
def test_it_is_answered(server, request_text, status):
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as line:
        assert status_of_raw(line, request_text, f"127.0.0.1:{server.port}") == status


def test_a_socket_with_a_cookie_that_cannot_be_a_session_is_a_strangers(remote_match):
    remote_match.first.client.cookies.clear()
    remote_match.first.client.cookies.set("sessionid", r'"aaaaaaaa\000"')
    with remote_match.first.socket(remote_match.code) as line:
        assert line.next()["error"]["code"] == "room_full"
