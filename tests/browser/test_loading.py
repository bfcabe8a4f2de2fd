"""What a page fetches."""

import pytest

from tests.support.accounts import sign_up
from tests.support.players import Match, RemotePlayer

KB = 1000


def an_invite(me, friend):
    return friend.create()["code"]


def rated_and_timed(me, friend):
    sign_up(me, "weighed"), sign_up(friend, "weigher")
    return Match(me, friend, rated=True, rules="colours", clock={"seconds": 600}).code


def a_slow_game(me, friend):
    return Match(me, friend, days=3).code


def practice(me, friend):
    sign_up(me, "practiser")
    return me.create("computer", par="auto")["code"]


def the_lesson(me, friend):
    return me.submit("/learn", {}).headers["Location"].rpartition("/")[2]


def daily_colours(me, friend):
    return me.post("/api/daily", {"rules": "colours"}).json()["code"]


def a_race(me, friend):
    race = friend.post("/api/races", {"nickname": "Host"}).json()["code"]
    me.post(f"/api/races/{race}/join", {"nickname": "Racer"}).raise_for_status()
    friend.post(f"/api/races/{race}/start", {}).raise_for_status()
    return me.get(f"/api/races/{race}").json()["game"]


@pytest.mark.parametrize(
    "start",
    [
        an_invite,
        rated_and_timed,
        a_slow_game,
        practice,
        the_lesson,
        daily_colours,
        a_race,
    ],
)
def test_a_cold_game_page_weighs_at_most_140_kb_in_15_requests(visit, server, start):
    me, person, received = RemotePlayer(server.url), visit(), []
    code = start(me, RemotePlayer(server.url))
    cookies = me.client.cookies.items()
    person.context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in cookies])
    person.page.on("requestfinished", received.append)
    person.page.goto(f"/g/{code}", wait_until="networkidle")
    person("#room").wait_for()
    assert any(request.url.endswith(".woff2") for request in received)
    weight = sum(request.sizes()["responseBodySize"] for request in received)
    print(f"{start.__name__}: {weight} bytes in {len(received)} requests")
    assert len(received) <= 15, " ".join(request.url.rpartition("/")[2] for request in received)
    # An invite is the first that a guest sees of the game.
    assert 50 * KB < weight <= (106 if start is an_invite else 140) * KB
