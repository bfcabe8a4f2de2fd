"""Quick match through the public API, in this process or against a real server."""

from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.players import FRAME_SECONDS, Socket, error_of


def seek(player, **body):
    response = player.post("/api/seek", body)
    assert response.status_code == 200, response.content
    return response.json()


def cancel_seek(player):
    response = player.post("/api/seek/cancel", {})
    assert response.status_code == 200, response.content
    return response.json()


def refused_seek(player, **body):
    return error_of(player.post("/api/seek", body))


@contextmanager
def seek_socket(player, url=None):
    """It has had its first frame, so the server has taken the socket on."""
    url = url or player.url
    cookie = {"Cookie": f"sessionid={player.client.cookies.get('sessionid', '')}"}
    address = f"{url.replace('http', 'ws')}/ws/seek"
    with connect(address, origin=url, additional_headers=cookie, proxy=None) as connection:
        yield Socket(connection, [connection.recv(FRAME_SECONDS)])


def after_waiting(socket):
    """The frame that ends the wait."""
    while (frame := socket.next()).get("status") == "waiting":
        pass
    return frame


def pair(one, other, **body):
    """The code of a quick match between two players who have the pool to themselves."""
    assert seek(one, **body)["status"] == "waiting"
    code = seek(other, **body)["code"]
    assert seek(one, **body)["code"] == code
    return code


class QuickMatch:
    """A quick match whose clock has just started. `first` moves first."""

    def __init__(self, one, other):
        self.code = pair(one, other)
        one.lock(self.code, "plumb")
        other.lock(self.code, "clerk")
        sides = [(one, "plumb"), (other, "clerk")]
        if not one.view(self.code)["your_turn"]:
            sides.reverse()
        (self.first, self.first_secret), (self.second, self.second_secret) = sides

    def finish(self):
        """`first` solves, and `second` misses with the last guess."""
        self.first.guess(self.code, self.second_secret)
        return self.second.guess(self.code, "abbey")
