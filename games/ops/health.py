"""Whether the database can take a move. It may answer every read while its disk is full."""

from typing import Any

import psycopg
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

# About what a move writes.
PROBE = "x" * 16 * 1024

_has_failed = False


def check_database() -> None:
    """Makes a write that needs room on the disk, and leaves nothing behind."""
    global _has_failed
    try:
        _write_probe()
    except DatabaseError:
        _has_failed = True
        raise
    _has_failed = False


def check_again_if_it_failed() -> None:
    if _has_failed:
        check_database()


def replace_if_closed(connection: Any, **kwargs: Any) -> None:
    """Run the pool's health check, and if it fails, run it on the pool's other connections too.

    `CONN_HEALTH_CHECKS` tries them in turn, and waits a second or more after each. So once
    PostgreSQL had restarted, requests would time out although it was up.
    """
    if connection.vendor != "postgresql" or not connection.pool:
        return
    try:
        connection.pool.check_connection(connection.connection)
    except psycopg.OperationalError:
        connection.close()
        connection.pool.check()
        connection.connect()


def _write_probe() -> None:
    with transaction.atomic():
        if connection.vendor == "postgresql":
            # A row could fit in a table's free space, but a new table needs a new file.
            with connection.cursor() as cursor:
                cursor.execute("CREATE TEMPORARY TABLE health ON COMMIT DROP AS SELECT 1")
        else:
            # No session has so short a key. The pages are written at the commit all the same.
            fields = {"session_data": PROBE, "expire_date": timezone.now()}
            Session.objects.create(session_key="health", **fields).delete()
