"""The `wordgame` command, as an operator meets it."""

import shutil
import socket
import stat
from importlib.metadata import version

import pytest
from django.core.management import CommandError

from config.management.commands.serve import _stay_closed
from solver.lexicon import current_lexicon
from solver.word_sets import word_set
from tests.support.command import wordgame
from tests.support.server import migrated_sqlite
from tests.support.services import free_port


def test_the_defaults_are_safe_and_the_key_is_kept(tmp_path):
    code = "from django.conf import settings as s; print(s.DEBUG, s.SECRET_KEY)"
    first, second = (wordgame(tmp_path, "shell", "-v0", "-c", code).stdout for _ in range(2))
    key = tmp_path / "secret_key"
    assert first == second == f"False {key.read_text()}\n"
    assert len(key.read_text()) > 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@localhost/db"),
        ("REDIS_URL", "localhost:6379"),
        ("WORDGAME_DEBUG", "maybe"),
        ("WORDGAME_LIMIT_GAMES", "lots"),
        ("WORDGAME_PROXY_COUNT", "-1"),
        ("WORDGAME_PROXY_COUNT", "0"),
        ("WORDGAME_PUSH_CONTACT", "me@example.com"),
        ("WORDGAME_PUSH_HOSTS", "https://push.example"),
        ("WORDGAME_SECRET_KEY", "hunter2"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    production = {"WORDGAME_URL": "https://words.example.com", "WORDGAME_PROXY_COUNT": "1"}
    done = wordgame(tmp_path, "serve", **production | {name: value})
    assert done.returncode == 1
    assert done.stderr.startswith(f"wordgame: {name} must")
    assert "hunter2" not in done.stderr


def test_the_version_is_the_games(tmp_path):
    assert wordgame(tmp_path, "--version").stdout == version("wordgame") + "\n"


def test_a_site_that_was_closed_opens_only_when_told_to(db, settings, monkeypatch):
    def start(access):
        monkeypatch.setenv("WORDGAME_ACCESS", access)
        settings.BY_INVITATION = access == "invited"
        _stay_closed()

    for access in ("", "open", "", "invited", "invited", "open"):
        start(access)
    with pytest.raises(CommandError, match="set WORDGAME_ACCESS"):
        start("")


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = wordgame(tmp_path, "serve", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 1
    assert "Choose another --host or --port" in done.stderr


def test_one_server_of_several_will_not_run_on_an_old_database(tmp_path):
    done = wordgame(tmp_path, "serve", "--no-migrate", "--port", str(free_port()))
    assert done.returncode == 1
    assert "Run `wordgame migrate` first" in done.stderr


def test_a_database_that_does_not_answer(tmp_path):
    url = f"postgres://user:hunter2@127.0.0.1:{free_port()}/name"
    done = wordgame(tmp_path, "backup", "today.backup", DATABASE_URL=url)
    assert done.returncode == 1
    assert "wordgame: Cannot use the database" in done.stderr
    assert "hunter2" not in done.stderr
    assert not (tmp_path / "today.backup").exists()


def test_any_languages_words_are_printed_whatever_the_systems_encoding(tmp_path):
    daily = "daily", "--language", "ru", "--rules", "colours", "--reveal"
    assert "Run `wordgame migrate` first" in wordgame(tmp_path, *daily).stderr
    shutil.copy(migrated_sqlite(), tmp_path)
    shown = wordgame(tmp_path, *daily, PYTHONIOENCODING="cp1252")
    assert shown.returncode == 0, shown.stderr
    assert shown.stdout.split()[-1] in current_lexicon(word_set("ru")).everyday
