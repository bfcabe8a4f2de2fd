"""Whether the database can take a move. It may answer every read while its disk is full."""

import logging
import threading
import time
from typing import Any

import psycopg
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from common.postgres import Connection
from games.ops import metrics

logger = logging.getLogger(__name__)

# About what a move writes.
PROBE = "x" * 16 * 1024
SQLITE_WAIT_SECONDS = 4

_has_failed = False
_replacing = threading.Lock()
_replaced_at = 0.0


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
    """Check a connection as it leaves the pool. If it fails, the others are no more use.

    `CONN_HEALTH_CHECKS` tries them in turn, and waits a second or more after each. So once
    PostgreSQL had restarted, requests would time out although it was up.
    """
    if not isinstance(taken := connection.connection, Connection):
        return
    try:
        taken.check()
    except psycopg.OperationalError:
        _replace_all(taken)
        connection.close()
        connection.connect()


def report_silence(sender: Connection, **kwargs: Any) -> None:
    if _replace_all(sender):
        metrics.outages.labels("database").inc()
        logger.warning("A connection to PostgreSQL went silent. All are being replaced.")


def _replace_all(failed: Connection) -> bool:
    """False if that has been done since this one was opened."""
    global _replaced_at
    with _replacing:
        if failed.opened_at < _replaced_at:
            return False
        _replaced_at = time.monotonic()
        if pool := connection.pool:  # type: ignore[attr-defined]
            pool.drain()
    return True


def _write_probe() -> None:
    if connection.vendor == "postgresql":
        # A row could fit in a table's free space, but a new table needs a new file.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE health ON COMMIT DROP AS SELECT 1")
        return
    usual_seconds = connection.settings_dict["OPTIONS"]["timeout"]
    connection.cursor().execute(f"PRAGMA busy_timeout = {SQLITE_WAIT_SECONDS * 1000}")
    try:
        with transaction.atomic():
            # No session has so short a key. The pages are written at the commit all the same.
            fields = {"session_data": PROBE, "expire_date": timezone.now()}
            Session.objects.create(session_key="health", **fields).delete()
    finally:
        connection.cursor().execute(f"PRAGMA busy_timeout = {usual_seconds * 1000}")
