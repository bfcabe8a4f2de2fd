"""Every socket route, against a real server that is by invitation."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from config import asgi
from tests.support.console import ServerWithConsole
from tests.support.groups import Race
from tests.support.players import RemotePlayer
from tests.support.server import QUICK_PASSWORDS


def test_every_socket_refuses_outsiders_and_closes_on_whoever_is_shut_out(tmp_path):
    with ServerWithConsole(tmp_path, WORDGAME_ACCESS="invited", **QUICK_PASSWORDS) as server:
        link = "/invite" + server.run("invite").rpartition("/invite")[2]
        ada, stranger = RemotePlayer(server.url), RemotePlayer(server.url)
        ada.submit(link, {})
        codes = {"games": ada.create()["code"], "races": Race(ada).code}
        paths = [
            "/" + re.sub("<.*>", codes.get(text.split("/")[1], "x"), text)
            for text in filter(None, (str(route.pattern) for route in asgi._routes))
        ]
        assert len(paths) >= 4

        def assert_refused(player):
            for path in paths:
                with player.listen(path) as socket:
                    assert socket.next()["error"]["code"] == "not_invited"
                    with pytest.raises(ConnectionClosed, match="4403"):
                        socket.next()

        assert_refused(stranger)
        with ada.socket(codes["games"]) as socket:
            assert socket.next()["type"] != "error"
            # With no Redis another process cannot tell the server, so an admin does it there.
            admin = RemotePlayer(server.url)
            server.shell("User.objects.create_superuser('root', password='plum tree 42')")
            admin.submit("/accounts/login/", {"login": "root", "password": "plum tree 42"})
            chosen = {"action": "shut_out_everyone", "_selected_action": 1}
            assert admin.submit("/admin/invitations/invitation/", chosen).status_code == 302
            with pytest.raises(ConnectionClosed):
                socket.until("nothing")
        assert_refused(ada)
        assert "Traceback" not in server.log

    del server.env["WORDGAME_ACCESS"]
    with pytest.raises(AssertionError, match="set WORDGAME_ACCESS to `invited` or `open`"), server:
        pass
