"""A recorded site, opened by today's code just after the release's server stopped."""

import json
import subprocess
from datetime import datetime, timedelta

from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.browser.person import Person
from tests.support.players import RemotePlayer
from tests.support.push import Device
from tests.support.releases.program import MOMENT
from tests.support.releases.recordings import KEY, read, read_json
from tests.support.server import Server, give_head_start
from tests.support.services import postgres_program

# Short enough for a seek to keep its place.
OUTAGE = timedelta(seconds=40)
MOVE_THE_PUSH_SERVICE = """
from django.db.models import Value
from django.db.models.functions import Replace
hosts = [Value(host) for host in {hosts}]
Subscription.objects.update(**{{name: Replace(name, *hosts) for name in ("endpoint", "service")}})
"""


def in_place(server, release):
    if url := server.env.get("DATABASE_URL"):
        command = [postgres_program("psql"), "--set=ON_ERROR_STOP=1", url]
        subprocess.run(
            command, input=read(release, "postgres.sql"), check=True, capture_output=True
        )
    else:  # A backup is a copy of the SQLite file.
        (server.folder / "wordgame.sqlite3").write_bytes(read(release, "backup"))


def by_restore(server, release):
    give_head_start(server)
    (server.folder / "old.backup").write_bytes(read(release, "backup"))
    server.run("restore", str(server.folder / "old.backup"))


class OldSite:
    def __init__(self, folder, release, upgrade, push_service):
        self.release, self.recorded = release, read_json(release, "site")
        self.games = self.recorded["games"]
        # Format 1 had no clocks, and did not record this.
        stopped_at = self.recorded.get("stopped_at", str(MOMENT + timedelta(minutes=10)))
        self.opened_at = datetime.fromisoformat(stopped_at) + OUTAGE
        self.server = Server(folder, **KEY, WORDGAME_PUSH_HOSTS=push_service.host)
        self.server.set_clock(self.opened_at)
        upgrade(self.server, release)
        # The recorded port may be in use on this machine.
        self.hosts = [self.recorded.get("push_host"), push_service.host]
        if self.hosts[0]:
            self.server.shell(MOVE_THE_PUSH_SERVICE.format(hosts=self.hosts))
        recorded = self.recorded.get("devices", {}).items()
        self.devices = {name: self._device(push_service, name, **kept) for name, kept in recorded}
        self.server.set_clock(self.opened_at)

    def _device(self, service, name, path, auth, key):
        private = ec.derive_private_key(int(key, 16), ec.SECP256R1())
        device = Device(f"http://{service.host}", self.answers()[name]["/api/push"]["key"], private)
        device.path, device.auth = path, bytes.fromhex(auth)
        service.devices[path] = device
        return device

    def _moved(self, text):
        return text.replace(*self.hosts) if self.hosts[0] else text

    def answers(self, **options):
        return json.loads(self._moved(read(self.release, "answers").decode()), **options)

    def player(self, name):
        player = RemotePlayer(self.server.url)
        player.client.cookies.set("sessionid", self.recorded["sessions"][name], domain="127.0.0.1")
        return player

    def person(self, browser, name, storage, script="", **options):
        kept = self._moved(json.dumps(storage))
        fill = f"if (location.host && !localStorage.length) Object.assign(localStorage, {kept});"
        person = Person(browser, self.server.url, hints=True, script=fill + script, **options)
        person.context.clock.set_system_time(self.opened_at)
        person.take_over(self.player(name))
        return person
