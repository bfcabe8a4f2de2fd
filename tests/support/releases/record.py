"""Records a release: python -m tests.support.releases.record CHECKOUT format_N

It plays on the checkout's own server, and keeps the data and the answers. It needs Chromium and
PostgreSQL. A recording is made once, and is never edited. First add what the release brought to
`program.py` and `site.py`.
"""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser.chromium import QUIET_FLAGS
from tests.support.push import PushService
from tests.support.releases import program
from tests.support.releases import site as scenes
from tests.support.releases.recordings import KEY, RECORDINGS, surface_of
from tests.support.server import ROOMY_LIMITS, Server
from tests.support.services import Postgres, postgres_program

EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}
OWN = """
    /api/me /api/me/challengers /api/practice /api/push /api/seek /api/inbox /profile/export
""".split()


def play(site, devices):
    scenes.club_weeks(site)
    scenes.classic_games(site)
    scenes.options_and_slow_games(site)
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)
        scenes.guest_browses(site, browser)
        scenes.account_browses(site, browser, devices["cyd"])
    scenes.due_alerts(site, devices["eli"])
    scenes.running_clocks(site)


def answers_of(site):
    """Asking changes nothing: with `hidden`, no result is seen and no clock starts."""
    club, race = site.groups["club"], site.groups["race"]
    days = [(program.MOMENT - timedelta(days=ago)).date() for ago in (16, 15, 14, 9, 8, 0)]
    shared = [race.api, *(f"{club.api}?date={day}" for day in days)]
    ends = ("?hidden", "/messages", "/notes", "/review")
    answers = {}
    for name, player in site.people.items():
        own = {game["code"] for game in player.get("/profile/export").json()["games"]}
        codes = [code for code in site.games.values() if code in own]
        paths = [*(f"/api/games/{code}{end}" for code in codes for end in ends), *shared, *OWN]
        replies = {path: player.get(path) for path in paths}
        answers[name] = {path: r.json() for path, r in replies.items() if r.status_code == 200}
    return answers


def _kept(device):
    key = device.private.private_numbers().private_value
    return {"path": device.path, "auth": device.auth.hex(), "key": hex(key)}


def postgres_dump(server_on, backup):
    """The same site as the release itself lays it out in PostgreSQL."""
    postgres = Postgres()
    try:
        postgres.start()
        server_on(DATABASE_URL=postgres.url).run("restore", str(backup))
        command = [postgres_program("pg_dump"), "--no-owner", postgres.url]
        return subprocess.run(command, check=True, capture_output=True).stdout
    finally:
        postgres.remove()


def record(checkout, target, scratch):
    def server_on(**storage):
        server = Server(Path(tempfile.mkdtemp(dir=scratch)), **KEY | EMBEDDED | storage)
        server.working_folder = checkout
        return server

    def write(name, value):
        text = json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False)
        (target / f"{name}.json").write_text(text + "\n", "utf-8")

    target.mkdir(exist_ok=True)
    write("surface", surface_of(checkout))
    write("program", program.run(server_on(), target.name))
    with PushService() as service:
        server = server_on(WORDGAME_PUSH_HOSTS=service.host, **ROOMY_LIMITS)
        # From the start, so that the stored heartbeat never holds the real date.
        server.set_clock(program.MOMENT - timedelta(days=17))
        with server:
            site, devices = scenes.Site(server), {name: service.device() for name in ("cyd", "eli")}
            play(site, devices)
            answers = answers_of(site)
            site.people["gus"].post("/api/seek", {"rules": "colours"})
            server.process.terminate()
            server.process.wait()
    stopped_at = server.shell("print(Heartbeat.objects.latest('beat_at').beat_at.isoformat())")
    server.run("backup", str(scratch / "backup"))

    sessions = {name: player.client.cookies["sessionid"] for name, player in site.people.items()}
    groups = {kind: group.code for kind, group in site.groups.items()}
    phones = {name: _kept(device) for name, device in devices.items()}
    notes = {"games": site.games, "groups": groups, "sessions": sessions, "devices": phones}
    write("site", notes | site.storage | {"stopped_at": stopped_at, "push_host": service.host})
    for name, content in {
        "answers": json.dumps(answers).encode(),
        "backup": (scratch / "backup").read_bytes(),
        "postgres.sql": postgres_dump(server_on, scratch / "backup"),
    }.items():
        (target / f"{name}.gz").write_bytes(gzip.compress(content))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(sys.argv[1]).resolve(), RECORDINGS / sys.argv[2], Path(folder))
