from contextlib import ExitStack

from tests.support.players import Match, RemotePlayer
from tests.support.server import Server
from tests.support.worker import Worker


def test_a_sender_stops_quietly_after_a_push(push_service, tmp_path):
    with ExitStack() as stack:
        # The tests' usual command collects no garbage at exit, which is when a leak is logged.
        site = stack.enter_context(
            Server(tmp_path, "manage", WORDGAME_PUSH_HOSTS=push_service.host)
        )
        sender = stack.enter_context(Worker(site)) if "REDIS_URL" in site.env else site
        match = Match(RemotePlayer(site.url), RemotePlayer(site.url), days=3)
        device = push_service.device().subscribe(match.second)
        match.first.guess(match.code, "banjo")
        device.wait_for(1)
        before = sender.log
        sender.process.terminate()
        assert sender.process.wait(30) == 0
    said = sender.log.removeprefix(before).splitlines()
    assert [line for line in said if line and "Warm shutdown" not in line] == []
