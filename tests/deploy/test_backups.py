import re
import shlex
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from tests.support.accounts import record, sign_in, sign_up
from tests.support.groups import Quiz
from tests.support.players import Match, RemotePlayer
from tests.support.server import ROOT, Server, give_head_start

KEY = {"WORDGAME_SECRET_KEY": "one key for every server"}
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}
KEPT_BY_JOBS = "Heartbeat, Outcome, Bookmark, Total, DaysPlayed, Merge"
EVERY_ROW = """
from pprint import pprint
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    pprint([model._meta.label, *model.objects.order_by("pk").values_list()])
"""


def server_in(folder, **settings):
    folder.mkdir()
    return Server(folder, **KEY | settings)


def refusal(server, *arguments):
    done = subprocess.run(
        server.command(*arguments), env=server.env, capture_output=True, text=True
    )
    assert done.returncode == 1
    return done.stderr


def test_a_site_moves_from_sqlite_to_postgresql_and_back_mid_game(tmp_path):
    first, last = (server_in(tmp_path / name, **EMBEDDED) for name in ("first", "last"))
    postgres = server_in(tmp_path / "postgres")
    with first:
        ada, ben, gone = (RemotePlayer(first.url) for _ in range(3))
        sign_up(ada, "ada")
        Match(ada, ben).finish()
        match = Match(ada, ben)
        ben.say(match.code, "héllo 🎲 ' \" %s \\")
        ada.do(match.code, "report", reason="rude")
        ada.post("/api/daily", {})
        quiz = Quiz(ada, ben, words=[("Zoë", "A name 🎲")])
        quiz.play(ben, "zoo")
        quiz.do(ben, "report")
        gone.create()
        first.run("appoint_moderator", "ada")
        first.shell("Player.objects.latest('pk').delete()")
        records, view = [record(ada), record(ben)], ada.view(match.code)
        push_key = ada.get("/api/push").json()["key"]
        first.run("backup", str(tmp_path / "one"))
    assert stat.S_IMODE((tmp_path / "one").stat().st_mode) == 0o600

    postgres.run("restore", str(tmp_path / "one"))
    postgres.run("backup", str(tmp_path / "two"))
    last.run("restore", str(tmp_path / "two"))
    assert postgres.shell(EVERY_ROW) == last.shell(EVERY_ROW)
    # The first server went on beating, counting and reporting after its backup was taken.
    for server in (first, last):
        server.shell(f"for model in ({KEPT_BY_JOBS}): model.objects.all().delete()")
    assert first.shell(EVERY_ROW) == last.shell(EVERY_ROW)

    for server in (postgres, last):
        with server:
            for player in (ada, ben, gone):
                player.client.base_url = player.client.headers["Origin"] = server.url
            assert [record(ada), record(ben)] == records
            assert ada.get("/api/push").json()["key"] == push_key
            assert ada.view(match.code)["you"] == view["you"]
            assert match.finish()["result"]["winner"] == "you"
            assert quiz.play(ben, "zoe")["result"]["score"] == 2
            assert Quiz(ada).code != quiz.code
            assert ada.get("/admin/chat/report/").status_code == 200
            newcomer = RemotePlayer(server.url)
            assert gone.get(f"/api/games/{newcomer.create('computer')['code']}").status_code == 404
            assert sign_in(newcomer, "ada").status_code == 302


def test_the_documented_pipes_undo_everything_since_the_backup(site):
    match = Match(site.player(), site.player())
    backup = site.run("web1", "wordgame backup -").stdout
    match.finish()
    site.stop("web1")
    early = site.run("migrate", "wordgame restore --replace -", input=backup)
    site.stop("web2")
    refused = site.run("migrate", "wordgame restore -", input=backup)
    restored = site.run("migrate", "wordgame restore --replace -", input=backup)
    site.start("web1", "web2")
    assert b"Stop it, then restore" in early.stderr
    assert b"already has players" in refused.stderr
    assert restored.stdout == b"Restored.\n"
    assert record(match.first) == (0, 0, 0, 0)
    assert match.finish()["result"]["winner"] == "you"


@pytest.fixture
def backed_up(tmp_path):
    server, backup = server_in(tmp_path / "site", **EMBEDDED), tmp_path / "backup"
    give_head_start(server)
    server.shell("Player.objects.create(guest_name='Kept Safe')")
    server.run("backup", str(backup))
    yield server, backup
    assert server.shell("print(Player.objects.get())") == "Kept Safe"


def test_a_wrong_file_changes_nothing(backed_up, tmp_path):
    server, backup = backed_up
    whole = backup.read_bytes()
    assert "already exists" in refusal(server, "backup", str(backup))
    assert "Cannot write" in refusal(server, "backup", str(tmp_path / "no" / "folder"))
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '9999', '2099-01-01')"
        )
    assert "later release" in refusal(server, "restore", "--replace", str(backup))
    for damaged in (b"", b"not a database", whole[: len(whole) // 2]):
        backup.write_bytes(damaged)
        assert "not a whole file" in refusal(server, "restore", "--replace", str(backup))


def test_another_key_has_to_be_meant(backed_up):
    server, backup = backed_up
    server.env["WORDGAME_SECRET_KEY"] = "another"
    message = refusal(server, "restore", "--replace", str(backup))
    with closing(sqlite3.connect(backup)) as database:
        (key,) = database.execute(re.search("'(SELECT .*)'", message)[1]).fetchone()
    assert key == KEY["WORDGAME_SECRET_KEY"]
    assert server.run("restore", "--replace", "--new-key", str(backup)) == "Restored."


@pytest.mark.parametrize("flags", [[], ["--new-key"]])
def test_a_default_backup_alone_brings_its_guests_back(tmp_path, flags):
    old, new = (server_in(tmp_path / n, **EMBEDDED, WORDGAME_SECRET_KEY="") for n in ("old", "new"))
    with old:
        ada, guest = RemotePlayer(old.url), RemotePlayer(old.url)
        sign_up(ada, "ada")
        code = Match(ada, guest).code
        old.run("backup", str(tmp_path / "backup"))
        assert "Stop it" in refusal(old, "restore", "--replace", str(tmp_path / "backup"))
    new.run("restore", *flags, str(tmp_path / "backup"))
    assert stat.S_IMODE((new.folder / "secret_key").stat().st_mode) == 0o600
    with new:
        for player in (ada, guest):
            player.client.base_url = new.url
        assert guest.view(code)["you"]["secret"] == "clerk"
        assert ada.me()["guest"] is bool(flags)


def test_the_documented_command_keeps_the_last_backup_if_it_fails(tmp_path):
    (command,) = re.findall(r".*wordgame backup -.*", (ROOT / "docs/deployment.md").read_text())
    server, kept = server_in(tmp_path / "site", **EMBEDDED), tmp_path / "today.backup"
    command = command.replace("docker compose exec -T web1 wordgame", shlex.join(server.command()))

    def back_up():
        env = server.env | {"PYTHONPATH": str(ROOT)}
        return subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True)

    kept.write_bytes(b"the last good one")
    assert b"empty or out of date" in back_up().stderr
    assert kept.read_bytes() == b"the last good one"
    server.run("migrate")
    assert back_up().returncode == 0
    assert server.run("restore", str(kept)) == "Restored."
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
