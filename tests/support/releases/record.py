"""Records a release: python -m tests.support.releases.record CHECKOUT format_N

It plays on the checkout's own server, and keeps the data and the answers. It needs Chromium and
PostgreSQL. A recording is made once, and is never edited.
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

from tests.support.accounts import sign_up
from tests.support.browser.person import Person
from tests.support.players import Match, RemotePlayer
from tests.support.releases import program
from tests.support.releases.recordings import KEY, RECORDINGS, surface_of
from tests.support.server import Server
from tests.support.services import Postgres, postgres_program

EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}


class Site:
    def __init__(self, server):
        self.server = server
        self.people = {name: RemotePlayer(server.url) for name in ("ada", "ben", "mod", "guest")}
        self.games = {}

    def secret(self, code):
        return self.server.shell(f"print(Seat.objects.get(game__code='{code}', index=1).secret)")

    def start(self, label, player, path, **body):
        view = player.post(path, body).json()
        code = self.games[label] = view["code"]
        while "lock" in view["can"]:
            view = player.lock(code, "xylyl")
        player.guess(code, "aalii")
        return code

    def win(self, label, player, path, **body):
        code = self.start(label, player, path, **body)
        assert player.guess(code, self.secret(code))["result"]["winner"] == "you"

    def match(self, label, host, friend):
        match = Match(host, friend)
        self.games[label] = match.code
        match.first.guess(match.code, "crane")
        match.second.guess(match.code, "moist")
        return match

    def judge(self, report, **decision):
        form = {"why": "Keep it friendly", "hours": "168", "seen": 0} | decision
        reply = self.people["mod"].submit(f"/admin/chat/report/{report}/change/", form)
        assert reply.status_code == 302


def play(site):
    ada, ben, mod, guest = site.people.values()
    for days_ago in (3, 2, 1):
        site.server.set_clock(program.MOMENT - timedelta(days=days_ago))
        if days_ago == 3:
            for name in ("ada", "ben", "mod"):
                sign_up(site.people[name], name)
            site.match("expired", ada, ben)
        site.win(f"daily, {days_ago} days ago", ada, "/api/daily")
        site.win(f"colours, {days_ago} days ago", ada, "/api/daily", rules="colours")
    site.win("guest's daily", guest, "/api/daily")
    ada.get("/daily")

    site.server.set_clock(program.MOMENT)
    site.server.run("appoint_moderator", "mod")
    site.start("daily in play", ada, "/api/daily")
    site.start("colours in play", ada, "/api/daily", rules="colours")
    site.win("archive", ada, "/api/daily", date="2026-01-01")
    for mode in ("computer", "local", "solo"):
        site.win(f"{mode} finished", guest, "/api/games", mode=mode, level=3)
        site.start(f"{mode} in play", guest, "/api/games", mode=mode, level=3)
    site.start("colour duel in play", ben, "/api/games", mode="computer", rules="colours")
    site.games["cancelled"] = ben.do(ben.create()["code"], "cancel")["code"]
    site.games["invite"] = ben.lock(ben.create()["code"], "plumb")["code"]
    ben.do(site.match("left", ben, guest).code, "leave")

    match = site.match("online finished", ada, ben)
    ada.say(match.code, "héllo 🎲 ' \" <b>")
    ben.say(match.code, "you are hopeless")
    match.finish()
    ben.do(match.code, "kudos")
    site.games["rematch"] = ben.do(match.code, "rematch")["rematch"]["code"]
    line = ada.get(f"/api/games/{match.code}/messages").json()["messages"][-1]["id"]
    ada.do(match.code, "report", reason="Rude", message=line)
    site.judge(1, action="mute", lines=line)

    match = site.match("online in play", ada, guest)
    ada.say(match.code, "good luck")
    ada.do(match.code, "report", reason="Slow")
    site.judge(2, action="warn")
    guest.do(match.code, "report", reason="Still open")
    guest.do(site.games["left"], "block")
    mod.get("/")


def browse(site):
    """Returns the guest's localStorage, after notes, settings and a practice result."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        person = Person(browser, site.server.url)
        person.context.clock.set_system_time(program.MOMENT)
        session = site.people["guest"].client.cookies["sessionid"]
        person.context.add_cookies([{"name": "sessionid", "value": session, "url": person.url}])
        person.page.goto(f"/g/{site.games['computer finished']}")
        person.is_on("result")
        person.page.goto(f"/g/{site.games['online in play']}")
        person.click("OK")
        person("#chat-toggle").click()
        person.sees("good luck")
        person.page.goto(f"/g/{site.games['computer in play']}")
        person.is_on("play")
        person.highlight("qz")
        person.type("sta")
        person.click("Settings")
        person("#settings [value=dark]").check()
        person("#setting-sound").check()
        person.page.goto(f"/g/{site.games['online in play']}")
        person.is_on("play")
        person.tile(0, 0).click()
        return person.page.evaluate("({ ...localStorage })")


def answers_of(site):
    answers = {}
    for name, player in site.people.items():
        ends = ("", "/messages", "/review")
        paths = [f"/api/games/{code}{end}" for code in site.games.values() for end in ends]
        replies = {path: player.get(path) for path in (*paths, "/api/me", "/profile/export")}
        answers[name] = {path: r.json() for path, r in replies.items() if r.status_code == 200}
    return answers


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
    with server_on() as server:
        write("program", program.run(server))
    with server_on() as server:
        site = Site(server)
        play(site)
        storage = browse(site)
        (target / "answers.gz").write_bytes(gzip.compress(json.dumps(answers_of(site)).encode()))
        server.run("backup", str(scratch / "backup"))
    sessions = {name: player.client.cookies["sessionid"] for name, player in site.people.items()}
    write("site", {"games": site.games, "sessions": sessions, "localStorage": storage})
    (target / "backup.gz").write_bytes(gzip.compress((scratch / "backup").read_bytes()))
    dump = postgres_dump(server_on, scratch / "backup")
    (target / "postgres.sql.gz").write_bytes(gzip.compress(dump))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(sys.argv[1]).resolve(), RECORDINGS / sys.argv[2], Path(folder))
