"""A backup is one SQLite file, whichever database it came from and whichever it goes to.

It holds the secret key too, since a guest is nothing but a session that the key has signed.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from django.apps import apps
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError, call_command
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Model
from django.utils.crypto import salted_hmac

from accounts.models import Player, User
from config import environment
from config.cli import require_migrated
from config.database_lock import claim_database

FILE = "backup"
ROWS_AT_ONCE = 2000
SHOW_KEY = "sqlite3 FILE 'SELECT secret_key FROM backup_info'"


def write(output: BinaryIO) -> None:
    """As the database stood at one moment. Games go on meanwhile."""
    require_migrated()
    with _scratch_file() as path:
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(path)])
        else:
            with _migrated(path), transaction.atomic():
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy("default", FILE)
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(
                "CREATE TABLE backup_info AS SELECT ? AS key_check, ? AS secret_key",
                [_key_check(), settings.SECRET_KEY],
            )
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, output)


def restore(backup: BinaryIO, *, replace: bool, new_key: bool) -> None:
    """All of it or none. One from an earlier release is migrated on the way."""
    # It would go on with its old secret key, and take every returning guest for a new one.
    if not claim_database(shared=False):
        raise CommandError("A server is using this database. Stop it, then restore.")
    with _scratch_file() as path:
        with path.open("wb") as scratch:
            shutil.copyfileobj(backup, scratch)
        info = _inspect(path)
        is_foreign = info["key_check"] != _key_check()
        key_to_adopt = _usable_key(info) if is_foreign and not new_key else None
        call_command("migrate", verbosity=0)
        if not replace and (Player.objects.exists() or User.objects.exists()):
            raise CommandError("The database already has players. --replace deletes them.")
        with _migrated(path):
            if is_foreign and new_key:
                _sign_guests_again()
            _copy(FILE, "default")
        if key_to_adopt:
            environment.replace_secret_key(settings.DATA_DIR, key_to_adopt)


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
    # `migrate` would pass over those that it does not know, and their data would be lost.
    if migrations - set(MigrationLoader(None).disk_migrations):
        raise CommandError("That backup is from a later release. Upgrade, then restore it.")
    return info


def _usable_key(info: dict[str, str]) -> str:
    """Backups from before the third release hold no key, and a set variable cannot be changed."""
    if "secret_key" in info and not environment.text("WORDGAME_SECRET_KEY"):
        return info["secret_key"]
    where = f" `{SHOW_KEY}` prints the old key." if "secret_key" in info else ""
    raise CommandError(
        "That backup was made with another secret key. Set WORDGAME_SECRET_KEY to that one, or "
        f"pass --new-key, which keeps guests' games but signs accounts out.{where}"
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
    """Opens the file as the database called FILE. Django has no documented way to add one."""
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    connections.settings[FILE] = connections.configure_settings(wanted)["default"]
    try:
        call_command("migrate", database=FILE, verbosity=0)
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def _copy(source: str, target: str) -> None:
    """Both must be migrated. `dumpdata` would round times, and forget the ids already used."""
    with transaction.atomic(using=target):
        call_command("flush", database=target, interactive=False, verbosity=0)
        ContentType.objects.using(target).delete()  # `flush` makes these and permissions anew.
        for model in apps.get_models(include_auto_created=True):
            if model._meta.proxy:
                continue
            _copy_rows(model, source, target)
            # A session may name a guest who has been deleted, and must not get a new one's games.
            if isinstance(model._meta.pk, AutoField):
                table = model._meta.db_table
                _set_last_id(target, table, _last_id(source, table))


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    """`bulk_create` would reset automatic times, and refuses a model that has a parent table."""
    database = connections[target]
    own_fields: Any = model._meta.get_fields(include_parents=False)
    fields = [field for field in own_fields if field.concrete and not field.many_to_many]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join("%s" for _ in fields)
    insert = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({values})"
    stored = model._base_manager.using(source).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.name for field in fields)).iterator(ROWS_AT_ONCE)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)


def _last_id(alias: str, table: str) -> int:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table]
            )
        return int(cursor.fetchone()[0] or 0)


def _set_last_id(alias: str, table: str, last: int) -> None:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
