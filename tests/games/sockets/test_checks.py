"""What a server tells a socket that does not ask. A real server's round takes 8 seconds."""

from datetime import UTC, datetime, timedelta

from tests.support.players import Match, RemotePlayer


def watch(player, code):
    return player.listen(f"/ws/games/{code}?watch")


def until_view(socket, is_wanted):
    while not is_wanted(view := socket.until("state")["view"]):
        pass
    return view


def test_a_lost_broadcast_is_made_good_and_only_a_watcher_hears_anything_else(server, remote_match):
    match = remote_match
    with match.first.socket(match.code) as old, watch(match.second, match.code) as new:
        version = old.next()["view"]["version"]
        # As if a server had died between its commit and its broadcast.
        server.shell(f"Game.objects.filter(code='{match.code}').update(version={version + 1})")
        until_view(new, lambda view: view["version"] > version)
        assert new.until("alive")["now"].endswith("Z")
        assert old.next()["view"]["version"] == version + 1
        old.send("ping")
        assert old.next()["type"] == "pong"


def test_an_opponents_coming_and_going_is_pushed_with_its_deadline(server):
    match = Match(RemotePlayer(server.url), RemotePlayer(server.url))
    mover, waiter = match.first, match.second
    mover.view(match.code)
    with watch(waiter, match.code) as socket:
        here = until_view(socket, lambda view: view["opponent"]["present"])
        server.set_clock(datetime.now(UTC) + timedelta(seconds=15))
        away = until_view(socket, lambda view: not view["opponent"]["present"])
        while not away["claimable_at"]:  # The jump may have been taken for an outage.
            away = socket.until("state")["view"]
        mover.view(match.code)
        back = until_view(socket, lambda view: view["opponent"]["present"])
    assert here["version"] == away["version"] == back["version"]
    assert away["claimable_at"] < back["claimable_at"]
