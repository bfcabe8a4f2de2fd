"""Players who use the public API, in this process or against a real server."""

import copy
import json
from contextlib import contextmanager

import httpx
import pytest
from django.http import HttpResponse
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

# Words that no test uses as a secret.
MISSES = """
    banjo baker moist crane vivid fudge glyph whack sixty quilt zebra joker nymph waltz depot
    gusto fjord vixen pouch slate
""".split()
FRAME_SECONDS = 15


class ApiPlayer:
    """`get` and `post` return responses; the other methods expect success and return views."""

    def create(self, mode="online", **options):
        return _body(self.post("/api/games", {"mode": mode, **options}), 201)

    def me(self):
        return _body(self.get("/api/me"))

    def view(self, code):
        return _body(self.get(f"/api/games/{code}"))

    def attempt(self, code, kind, /, **fields):
        return self.post(f"/api/games/{code}/commands", {"type": kind, **fields})

    def do(self, code, kind, /, **fields):
        return _body(self.attempt(code, kind, **fields))

    def refused(self, code, kind, **fields):
        return error_of(self.attempt(code, kind, **fields))

    def say(self, code, text):
        return self.do(code, "chat", text=text)

    def hears(self, code):
        return [line["text"] for line in _body(self.get(f"/api/games/{code}/messages"))["messages"]]

    def lock(self, code, word):
        return self.do(code, "lock", word=word)

    def guess(self, code, word):
        return self.do(code, "guess", word=word, number=len(self.view(code)["you"]["guesses"]) + 1)


class LocalPlayer(ApiPlayer):
    def __init__(self, address="127.0.0.1"):
        self.client = Client(REMOTE_ADDR=address)

    def get(self, path, **options):
        response = self.client.get(path, **options)
        return _read_whole(response) if response.streaming else response

    def post(self, path, body):
        return self.client.post(path, body, content_type="application/json")

    def submit(self, path, form):
        return self.client.post(path, form)

    def second_tab(self):
        tab = LocalPlayer()
        tab.client.cookies.update(copy.deepcopy(self.client.cookies))
        return tab


class RemotePlayer(ApiPlayer):
    def __init__(self, url, tls=None, address=None):
        self.url, self.tls = url, tls
        transport = httpx.HTTPTransport(verify=tls or False, local_address=address)
        self.client = httpx.Client(
            base_url=url, headers={"Origin": url}, timeout=30, trust_env=False, transport=transport
        )
        self.get("/")

    def get(self, path):
        return self.client.get(path)

    def post(self, path, body):
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"]}
        return self.client.post(path, json=body, headers=headers)

    def submit(self, path, form):
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"]}
        return self.client.post(path, data=form, headers=headers)

    def socket(self, code, url=None, wait=True, **options):
        return self.listen(f"/ws/games/{code}", url, wait, **options)

    @contextmanager
    def listen(self, path, url=None, wait=True, headers=None, **options):
        """A socket is accepted before its player is let in, so wait for its first frame.

        Otherwise what the test does next could reach the server before this player does.
        """
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.client.cookies.items())
        with connect(
            f"{url.replace('http', 'ws')}{path}",
            **({"origin": url} | options),
            additional_headers={"Cookie": cookies, **(headers or {})},
            proxy=None,
            ssl=self.tls,
        ) as connection:
            yield Socket(connection, [connection.recv(FRAME_SECONDS)] if wait else [])


class Socket:
    def __init__(self, connection, unread):
        self.connection, self.unread = connection, unread
        self.heard = []

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def next(self):
        self.heard.append(self.unread.pop() if self.unread else self.connection.recv(FRAME_SECONDS))
        return json.loads(self.heard[-1])

    def until(self, kind):
        while (frame := self.next())["type"] != kind:
            pass
        return frame

    def ask(self, kind, **fields):
        number = 10**15 + len(self.heard)
        self.send(kind, id=number, **fields)
        while (frame := self.next()).get("reply_to") != number:
            pass
        return frame


def _read_whole(streaming):
    response = HttpResponse(
        streaming.getvalue(), status=streaming.status_code, headers=streaming.headers
    )
    response.json = lambda: json.loads(response.content)
    return response


def _body(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def error_of(response):
    error = response.json()["error"]
    assert 400 <= response.status_code < 500
    assert error["message"]
    return error["code"]


class Match:
    """An online game that has just begun. `first` moves first."""

    def __init__(self, host, friend, words=("plumb", "clerk"), **options):
        self.host, self.friend = host, friend
        self.code = host.create(**options)["code"]
        host.lock(self.code, words[0])
        friend_starts = friend.lock(self.code, words[1])["your_turn"]
        self.first, self.second = (friend, host) if friend_starts else (host, friend)
        self.first_secret, self.second_secret = words[::-1] if friend_starts else words

    def finish(self):
        """`first` wins with their next guess."""
        return self.first.guess(self.code, self.second_secret)


def assert_dismissed(socket):
    assert socket.until("error")["error"]["code"] == "not_seated"
    with pytest.raises(ConnectionClosed):
        socket.next()
