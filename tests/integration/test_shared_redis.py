"""A site and its staging copy, on one Redis with different database numbers."""

from tests.support.players import Match, RemotePlayer
from tests.support.server import Server

KEY = {"WORDGAME_SECRET_KEY": "a copy has the same key"}


def test_each_site_hears_only_itself(tmp_path_factory):
    live, staging = (Server(tmp_path_factory.mktemp("site"), **KEY) for _ in range(2))
    with live:
        match = Match(RemotePlayer(live.url), RemotePlayer(live.url))
        live.run("backup", str(live.folder / "backup"))
        staging.run("restore", str(live.folder / "backup"))
        with staging, match.second.socket(match.code) as waiting:
            tester = RemotePlayer(staging.url)
            tester.client.cookies.update(match.first.client.cookies)
            tester.guess(match.code, "banjo")
            match.first.guess(match.code, "crane")
            while not (guesses := waiting.until("state")["view"]["opponent"]["guesses"]):
                pass
    assert [guess["word"] for guess in guesses] == ["crane"]
