"""A backup is one SQLite file, whichever database it came from and whichever it goes to.

It holds the secret key too, since a guest is nothing but a session that the key has signed.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError, call_command
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Player, User
from config import databases, environment
from games.live import versions
from games.models import Game

FILE = "backup"


def write(output: BinaryIO) -> None:
    """As the database stood at one moment. Games go on meanwhile."""
    databases.require_migrated()
    with _scratch_file() as path:
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(path)])
        else:
            with _migrated(path), transaction.atomic():
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                databases.copy("default", FILE)
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(
                "CREATE TABLE backup_info AS SELECT ? AS key_check, ? AS secret_key",
                [_key_check(), settings.SECRET_KEY],
            )
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, output)


def restore(backup: BinaryIO, *, replace: bool, new_key: bool) -> None:
    """All of it or none. One from an earlier release is migrated on the way."""
    with _scratch_file() as path:
        with path.open("wb") as scratch:
            shutil.copyfileobj(backup, scratch)
        info = _inspect(path)
        is_ours = info["key_check"] == _key_check()
        if not (is_ours or new_key):
            _require_usable_key(info)
        call_command("migrate", verbosity=0)
        if not replace and (Player.objects.exists() or User.objects.exists()):
            raise CommandError("The database already has players. --replace deletes them.")
        with _migrated(path):
            if new_key and not is_ours:
                _sign_guests_again()
            databases.copy(FILE, "default")
        if not (is_ours or new_key):
            environment.replace_secret_key(settings.DATA_DIR, info["secret_key"])
    rooms = Game.objects.filter(Q(expires_at__gt=timezone.now()) | Q(deadline_at__isnull=False))
    versions.forget(rooms.values_list("code", flat=True))


def _inspect(path: Path) -> dict[str, str]:
    try:
        with closing(sqlite3.connect(path)) as database:
            is_whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            migrations = set(database.execute("SELECT app, name FROM django_migrations"))
            database.row_factory = sqlite3.Row
            info = dict(database.execute("SELECT * FROM backup_info").fetchone())
    except sqlite3.DatabaseError:
        is_whole = False
    if not is_whole:
        raise CommandError("That is not a whole file from `wordgame backup`.")
    if migrations - set(MigrationLoader(None).disk_migrations):
        raise CommandError("That backup is from a later release. Upgrade, then restore it.")
    return info


def _require_usable_key(info: dict[str, str]) -> None:
    """Backups from before the third release hold no key, and a set variable cannot be changed."""
    if "secret_key" not in info or environment.text("WORDGAME_SECRET_KEY"):
        way = "Unset WORDGAME_SECRET_KEY" if "secret_key" in info else "Set WORDGAME_SECRET_KEY"
        raise CommandError(
            f"That backup was made with another secret key. {way} to use that one, or pass "
            "--new-key, which keeps guests' games but signs accounts out."
        )


class _Unchecked(signing.Signer):
    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def _sign_guests_again() -> None:
    """An account's session is ended: only the old key could tell if its password still stands."""
    sessions = Session.objects.using(FILE)
    with transaction.atomic(using=FILE):
        for key, signed in sessions.values_list("pk", "session_data"):
            data, session = _Unchecked().unsign_object(signed), sessions.filter(pk=key)
            if SESSION_KEY in data:
                session.delete()
            else:
                session.update(session_data=SessionStore().encode(data))


def _key_check() -> str:
    return salted_hmac("backup", "key check", algorithm="sha256").hexdigest()


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        yield Path(folder) / "backup.sqlite3"


@contextmanager
def _migrated(path: Path) -> Iterator[None]:
    """Opens the file as the database called FILE."""
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    connections.settings[FILE] = connections.configure_settings(wanted)["default"]
    try:
        call_command("migrate", database=FILE, verbosity=0)
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]
