"""Without Redis a server hears only of its own changes, so it must have the database to itself.

Otherwise moves made on another would be late, and each would have rate limits of its own. Servers
with Redis share the same lock, which keeps out one that has none, and a restore.
"""

import logging
import secrets
import threading
import time
from contextlib import ExitStack, suppress
from typing import IO, Any

import psycopg
from django.conf import settings
from django.core.files import locks
from django.db import OperationalError, connection

from common.postgres import Connection

logger = logging.getLogger(__name__)

LOCK_ID = int.from_bytes(b"wordgame")
CHECK_EVERY_SECONDS = 1
ANSWER_SECONDS = 3
# To PostgreSQL, a connection that went silent may still be open.
END_EARLIER_HOLDER = """
    SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity
    WHERE application_name = %s AND pid <> pg_backend_pid()
"""
TAKEN = (
    "Another server is already using this database. Stop it, or give this one a database of its "
    "own. Servers can share one only if they all have the same REDIS_URL."
)

_HOLDER_NAME = f"wordgame lock {secrets.token_hex(8)}"
_open_files: list[IO[str]] = []


def claim_database(*, shared: bool) -> bool:
    """For as long as this process lives, however it ends. False if another is in the way."""
    return _lock_file(shared) if connection.vendor == "sqlite" else _lock_postgresql(shared)


def _lock_file(shared: bool) -> bool:
    _open_files.append((settings.DATA_DIR / "serve.lock").open("a"))
    kind = locks.LOCK_SH if shared else locks.LOCK_EX
    return locks.lock(_open_files[-1], kind | locks.LOCK_NB)


def _lock_postgresql(shared: bool) -> bool:
    try:
        holder = _connect_and_lock(shared)
    except psycopg.OperationalError as error:
        raise OperationalError(error) from error
    if holder:
        threading.Thread(target=_keep, args=[holder, shared], name="lock", daemon=True).start()
    return holder is not None


def _connect_and_lock(shared: bool) -> Connection | None:
    # A pooled connection would take the lock with it when the pool replaced it.
    parameters: Any = connection.get_connection_params() | {"application_name": _HOLDER_NAME}
    holder = Connection.connect(**parameters, autocommit=True)
    holder.answer_seconds = ANSWER_SECONDS
    with ExitStack() as unless_locked:
        unless_locked.enter_context(holder)
        # So that a server whose host has vanished gives up its lock within two minutes.
        holder.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10")
        if (False,) in holder.execute(END_EARLIER_HOLDER, [_HOLDER_NAME]):
            raise psycopg.OperationalError("This server's earlier connection still has the lock")
        function = "pg_try_advisory_lock_shared" if shared else "pg_try_advisory_lock"
        if holder.execute(f"SELECT {function}(%s)", [LOCK_ID]).fetchone() != (True,):
            return None
        unless_locked.pop_all()
    return holder


def _keep(holder: Connection | None, shared: bool) -> None:
    """The lock ends with its connection, so it is taken again if that breaks or goes silent."""
    while holder:
        time.sleep(CHECK_EVERY_SECONDS)
        try:
            holder.execute("")
        except psycopg.Error:
            holder.close()
            with suppress(psycopg.Error):
                holder = _connect_and_lock(shared)
    logger.error(TAKEN)
