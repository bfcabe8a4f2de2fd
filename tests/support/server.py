"""The real server, as a process of its own."""

import itertools
import os
import re
import secrets
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import psycopg

from tests.support.services import free_port, is_listening, wait_until

ROOT = Path(__file__).resolve().parents[2]
ROOMY_LIMITS = {"WORDGAME_LIMIT_GAMES": "1000/hour", "WORDGAME_LIMIT_COMMANDS": "10000/minute"}
# A real hash is slow on purpose. Only for a database with no real hashes, which it would replace.
QUICK_PASSWORDS = {"TEST_QUICK_PASSWORDS": "1"}
# The dailies' words follow from it.
SECRET_KEY = "the key of the tests, which is the same in every run of them"
PREPARE = "from config.static_files import prepare_static_files; prepare_static_files()"
SHARED_FOLDER = "TEST_SHARED_FOLDER"


def fresh_storage():
    """On the services stack, a new database beside the tests' own."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {}
    name = f"live_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return {
        "DATABASE_URL": f"{url.rpartition('/')[0]}/{name}",
        "REDIS_URL": f"{os.environ['REDIS_URL'].rpartition('/')[0]}/{next(_redis_databases)}",
    }


# None is used twice, or one server's rate limits and broadcasts would reach another.
_redis_databases = itertools.count(1)


def _made_once(name, *command):
    """The data folder that the command leaves. One test process runs it, for them all."""
    folder = Path(os.environ[SHARED_FOLDER]) / name
    with closing(sqlite3.connect(f"{folder}.lock", timeout=200)) as lock:
        lock.execute("BEGIN EXCLUSIVE")  # A lock that every system has.
        if not folder.exists():
            draft = Path(tempfile.mkdtemp(dir=folder.parent))
            Server(draft, DATABASE_URL="").run(*command)
            draft.rename(folder)
    return folder


def migrated_sqlite():
    return _made_once("migrated", "migrate") / "wordgame.sqlite3"


@cache
def migrated_postgres():
    """The name of a database to copy. Each test process has a PostgreSQL of its own."""
    server = Server(Path(tempfile.mkdtemp(dir=os.environ["WORDGAME_DATA_DIR"])))
    server.run("migrate")
    return server.env["DATABASE_URL"].rpartition("/")[2]


def give_head_start(server):
    """Copy what a first start spends seconds on. A database in use is left as it is."""
    url, own = server.env.get("DATABASE_URL"), os.environ.get("DATABASE_URL", "")
    if not (server.folder / "static").exists():
        prepared = _made_once("prepared", "shell", "--no-imports", "-c", PREPARE)
        shutil.copytree(prepared / "static", server.folder / "static")
    if not url:
        if not (server.folder / "wordgame.sqlite3").exists():
            shutil.copy(migrated_sqlite(), server.folder)
    elif url.startswith(f"{own.rpartition('/')[0]}/live_") and _is_empty(url):
        name = url.rpartition("/")[2]
        with psycopg.connect(own, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name}")
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {migrated_postgres()}")


def _is_empty(url):
    with psycopg.connect(url) as database:
        return database.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)


class Server:
    working_folder = ROOT

    def __init__(self, folder, module="tests.support.clocked", **settings):
        self.folder, self.module = folder, module
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        storage = {} if "DATABASE_URL" in settings else fresh_storage()
        self.env = os.environ | storage | {"WORDGAME_DATA_DIR": str(folder)} | settings
        self.process = None
        self.set_clock(None)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *details):
        self.kill()

    def command(self, *arguments):
        return [sys.executable, "-m", self.module, *arguments]

    def start(self, *options):
        # Benchmarks and installed copies go through a real first start.
        is_first = self.process is None
        if is_first and self.working_folder == ROOT and "PYTEST_CURRENT_TEST" in os.environ:
            give_head_start(self)
        with (self.folder / "log").open("a") as log:
            announced = self.log.count(self.url)
            command = self.command("serve", "--port", str(self.port), *options)
            self.process = subprocess.Popen(
                command, cwd=self.working_folder, env=self.env, stdout=log, stderr=log
            )

        def is_up():
            assert self.process.poll() is None, self.log
            return self.log.count(self.url) > announced and is_listening(self.port)

        try:
            wait_until(is_up, "the server")
        except BaseException:  # No `with` block has begun, so nothing else would end it.
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def status(self, figure):
        """One of Linux's figures for the process: Threads, or memory in KB such as VmRSS."""
        text = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{figure}:\s*(\d+)", text)[1])

    def set_clock(self, moment):
        """Make it that moment now, or with None, tell the true time again."""
        offset = (moment - datetime.now(UTC)).total_seconds() if moment else 0
        draft = self.folder / "clock_offset.new"
        draft.write_text(str(offset))
        draft.replace(self.folder / "clock_offset")

    def run(self, *arguments):
        done = subprocess.run(
            self.command(*arguments),
            cwd=self.working_folder,
            env=self.env,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def shell(self, code):
        """Run Python against the server's database, with the models imported."""
        return self.run("shell", "--verbosity=0", "-c", code)

    def word_to_find(self, *arguments):
        """Of a daily: by default the duel, on the server's today."""
        return re.search(r"Word to find: (\w+)", self.run("daily", "--reveal", *arguments))[1]
