from contextlib import ExitStack

from tests.support.players import Match, RemotePlayer
from tests.support.push import HANG
from tests.support.server import Server
from tests.support.worker import Worker


def test_a_sender_stops_quietly_with_one_alert_sent_and_one_on_its_way(push_service, tmp_path):
    with ExitStack() as stack:
        site = stack.enter_context(Server(tmp_path, WORDGAME_PUSH_HOSTS=push_service.host))
        sender = stack.enter_context(Worker(site)) if "REDIS_URL" in site.env else site
        for answer in (201, HANG):
            match = Match(RemotePlayer(site.url), RemotePlayer(site.url), days=3)
            device = push_service.device().subscribe(match.second)
            device.answers = [answer]
            match.first.guess(match.code, "banjo")
            device.wait_for(1)
        before = sender.log
        sender.process.terminate()
        assert sender.process.wait(30) == 0
    said = sender.log.removeprefix(before).splitlines()
    assert [line for line in said if line and "Warm shutdown" not in line] == []
