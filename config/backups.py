"""A backup is one SQLite file, whichever database it came from and whichever it goes to."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Player, User
from config import databases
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
            database.execute("CREATE TABLE backup_info AS SELECT ? AS key_check", [_key_check()])
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, output)


def restore(backup: BinaryIO, *, replace: bool, new_key: bool) -> None:
    """All of it or none. One from an earlier release is migrated on the way."""
    with _scratch_file() as path:
        with path.open("wb") as scratch:
            shutil.copyfileobj(backup, scratch)
        _inspect(path, new_key=new_key)
        call_command("migrate", verbosity=0)
        if not replace and (Player.objects.exists() or User.objects.exists()):
            raise CommandError("The database already has players. --replace deletes them.")
        with _migrated(path):
            databases.copy(FILE, "default")
    rooms = Game.objects.filter(Q(expires_at__gt=timezone.now()) | Q(deadline_at__isnull=False))
    versions.forget(rooms.values_list("code", flat=True))


def _inspect(path: Path, *, new_key: bool) -> None:
    try:
        with closing(sqlite3.connect(path)) as database:
            is_whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            (key_check,) = database.execute("SELECT key_check FROM backup_info").fetchone()
            migrations = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError:
        is_whole = False
    if not is_whole:
        raise CommandError("That is not a whole file from `wordgame backup`.")
    if migrations - set(MigrationLoader(None).disk_migrations):
        raise CommandError("That backup is from a later release. Upgrade, then restore it.")
    if key_check != _key_check() and not new_key:
        raise CommandError(
            "That backup was made with another secret key. Set WORDGAME_SECRET_KEY to it, or pass "
            "--new-key, which signs everyone out and cuts guests off from their games."
        )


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
