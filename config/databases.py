"""Whole databases: whether one is ready, and copying one over another of either kind."""

from itertools import islice
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import AutoField, Model

ROWS_AT_ONCE = 2000


def require_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is empty or out of date. Run `wordgame migrate` first.")


def copy(source: str, target: str) -> None:
    """Both must be migrated. `dumpdata` would round times, and forget the ids already used."""
    models = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
    ]
    operations = connections[target].ops
    with transaction.atomic(using=target):
        tables = [model._meta.db_table for model in models]
        operations.execute_sql_flush(operations.sql_flush(no_style(), tables))
        for model in models:
            _copy_rows(model, source, target)
            # A session may name a guest who has been deleted, and must not get a new one's games.
            if isinstance(model._meta.pk, AutoField):
                table = model._meta.db_table
                _set_last_id(target, table, _last_id(source, table))


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    database = connections[target]
    fields: Any = model._meta.local_concrete_fields
    columns = ", ".join(database.ops.quote_name(field.column) for field in fields)
    values = ", ".join("%s" for _ in fields)
    insert = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({values})"
    stored = model._base_manager.using(source).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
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
