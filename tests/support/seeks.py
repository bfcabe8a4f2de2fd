"""Quick match through the public API, in this process or against a real server."""

from tests.support.players import error_of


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
