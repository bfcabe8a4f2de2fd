from datetime import UTC, datetime, timedelta

from tests.support.players import RemotePlayer
from tests.support.services import wait_until


def test_closing_one_of_two_tabs_leaves_the_player_present(server, remote_match):
    match = remote_match

    def seems_present_a_while_later(minutes):
        server.set_clock(datetime.now(UTC) + timedelta(minutes=minutes))
        return match.second.view(match.code)["opponent"]["present"]

    with match.first.socket(match.code) as kept:
        kept.next()
        with match.first.socket(match.code) as closed:
            closed.next()
        # Only the server's heartbeat for the open, silent socket can make this true.
        wait_until(lambda: seems_present_a_while_later(1), "the heartbeat")
    # A close that the server dealt with after the jump would count as a sighting then.
    still_open = (
        "from games.models import Presence;"
        f"seats = Presence.objects.filter(seat__game__code='{match.code}');"
        "print(seats.exclude(socket=None).count())"
    )
    wait_until(lambda: server.shell(still_open).strip() == "0", "the server to see the close")
    assert not seems_present_a_while_later(2)


def test_an_open_socket_has_not_seen_the_game_begin_until_it_speaks(server):
    host, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    code = host.create()["code"]
    host.lock(code, "plumb")
    with host.socket(code) as socket:
        socket.next()
        if friend.lock(code, "clerk")["your_turn"]:
            friend.guess(code, "crane")
        socket.next()
        assert friend.view(code)["claimable_at"] is None
        socket.ask("ping")
        wait_until(lambda: friend.view(code)["claimable_at"], "the clock to start")
