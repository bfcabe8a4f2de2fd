"""Whom an outage keeps out, when one of two servers stops beating."""

from contextlib import contextmanager
from datetime import timedelta

import pytest

from games.live import downtime, presence
from games.models import Game, Heartbeat, Presence
from games.room import overdue
from games.room.state import Room
from games.room.visits import Visit, attend
from tests.support.clocks import timed_match
from tests.support.players import Match


class Server:
    own = None

    @contextmanager
    def serving(self):
        other, downtime._own = downtime._own, self.own
        try:
            yield
        finally:
            self.own, downtime._own = downtime._own, other

    def connect(self, player, code):
        seat = Game.objects.get(code=code).seats.get(player=player.client.session["guest"])
        with self.serving():
            attend([Visit(Room.load(code).outline, seat.index, "socket", looking=True)])
        return seat.pk, "socket"


@pytest.fixture
def run(clock):
    """Lets time pass with only these servers beating."""

    def run(seconds, *servers):
        for step in range(seconds + 1):
            clock.jump(seconds=bool(step))
            for server in servers:
                with server.serving():
                    downtime.beat()
                    overdue.sweep()

    return run


@pytest.fixture
def servers(db, run):
    run(0, *(both := (Server(), Server())))
    return both


@pytest.fixture
def match(servers, ada, ben):
    return timed_match(ada, ben, seconds=15, increment=0)


def left_to_the_mover(match):
    return match.second.view(match.code)["clock"]["opponent"] / 1000


@pytest.mark.parametrize("way_back", ["the same server", "another server", "a request"])
def test_a_clock_is_held_until_its_player_is_back(run, servers, match, way_back):
    frozen, healthy = servers
    frozen.connect(match.first, match.code)
    run(5, frozen, healthy)
    run(20, healthy)
    assert left_to_the_mover(match) == 10
    run(0, frozen)
    if way_back == "a request":
        match.first.view(match.code)
    else:
        (frozen if way_back == "the same server" else healthy).connect(match.first, match.code)
    run(4, frozen, healthy)
    assert left_to_the_mover(match) == 6
    run(7, frozen, healthy)
    assert Game.objects.get().end_reason == "time"


def test_a_clock_that_runs_out_before_the_freeze_is_noticed_is_held_too(run, servers, match):
    frozen, healthy = servers
    frozen.connect(match.first, match.code)
    run(14, frozen, healthy)
    run(20, healthy)
    assert match.first.guess(match.code, "crane")["clock"]["you"] == 1000


def test_a_turn_that_begins_while_its_player_is_cut_off_is_whole(run, servers, match):
    frozen, healthy = servers
    frozen.connect(match.second, match.code)
    run(5, healthy)
    match.first.guess(match.code, "crane")
    run(20, healthy)
    assert match.second.view(match.code)["clock"] == {
        "you": 15_000,
        "opponent": 10_000,
        "running": "you",
    }


@pytest.mark.parametrize("mover", ["is elsewhere", "had left"])
def test_nobody_else_gains_by_it(run, servers, match, mover):
    frozen, healthy = servers
    frozen.connect(match.second, match.code)
    if mover == "had left":
        socket = frozen.connect(match.first, match.code)
        with frozen.serving():
            presence.mark_gone([socket])
    else:
        healthy.connect(match.first, match.code)
    run(16, healthy)
    assert (Game.objects.get().end_reason, Heartbeat.objects.first().downtime) == (
        "time",
        timedelta(0),
    )


def test_a_server_that_wakes_to_a_closed_socket_takes_no_time_away(run, servers, match):
    frozen, healthy = servers
    socket = frozen.connect(match.first, match.code)
    run(10, healthy)
    for beating in ((), [frozen]):
        run(0, *beating)
        with frozen.serving():
            presence.mark_gone([socket])
    assert left_to_the_mover(match) == 15


def test_the_hold_ends_a_minute_after_the_site_is_back_and_nothing_is_given_twice(
    clock, run, servers, match
):
    stopped, restarted = servers
    stopped.connect(match.first, match.code)
    run(5, stopped)
    clock.jump(minutes=20)
    run(60, restarted)
    assert left_to_the_mover(match) == 10
    run(3, restarted)
    assert left_to_the_mover(match) == 7


def test_a_server_whose_clock_is_behind_makes_no_downtime(clock, run, servers, match):
    for _ in range(5):
        clock.jump(seconds=-1)
        run(0, servers[1])
        clock.jump(seconds=2)
        run(0, servers[0])
    assert left_to_the_mover(match) == 10


def test_a_request_that_read_before_a_delay_was_noted_takes_nothing_back(servers, match):
    seat = match.first.view(match.code)["you"]["seat"]
    rooms = [Room.load(match.code).outline for _ in range(2)]
    attend([Visit(rooms[0], seat, "socket", delay=timedelta(seconds=3))])
    attend([Visit(rooms[1], seat, "another")])
    assert Room.load(match.code).attendance.time_lost(seat) == timedelta(seconds=3)


def test_one_unreadable_game_does_not_keep_the_rest_from_ending(run, servers, match, ada, ben):
    other = timed_match(ada, ben, seconds=16)
    Game.objects.filter(code=match.code).update(rules="unreadable")
    run(17, *servers)
    assert Game.objects.get(code=other.code).end_reason == "time"


def test_looking_at_a_held_clock_saves_nothing(run, servers, match):
    frozen, healthy = servers
    frozen.connect(match.first, match.code)
    version = match.second.view(match.code)["version"]
    run(5, healthy)
    assert match.second.view(match.code)["version"] == version


def test_tidying_keeps_the_total_and_whoever_is_still_connected(clock, run, servers, ada, ben):
    match = Match(ada, ben, days=7)
    clock.jump(hours=1)
    run(0, servers[0])
    servers[0].connect(ada, match.code)
    clock.jump(days=2)
    Heartbeat.objects.filter(pk=servers[0].own[0]).update(beat_at=clock.now)
    presence.delete_old()
    downtime.delete_old()
    assert (Presence.objects.get().socket, Heartbeat.objects.count()) == ("socket", 1)
    assert downtime.total(clock.now) == timedelta(hours=1)
